#include "core/service/journal.h"

#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/input_error.h"
#include "core/base/overloaded.h"
#include "core/formats/scenario_json.h"

namespace banditlab::journal {
namespace {

constexpr double largestNumber = 1e14;

/// Takes a number, and the space after it, off the front.
template <class Number>
Number take(std::string_view& text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || !(number >= 0) || static_cast<double>(number) > largestNumber)
        throw InputError("the journal", fmt::format("\"{:.40}\" is not a number that it can hold", text));
    text.remove_prefix(std::min<std::size_t>(end - text.begin() + 1, text.size()));
    return number;
}

char letterOf(const Arrival& arrival) {
    if (!arrival.converted.has_value()) return 'a';
    return *arrival.converted ? 'y' : 'n';
}

// A change is stored as a scenario's event is. That gives a new variant a rate, which is written as 0 and never
// used.
Json storedForm(const ExperimentChange& change) {
    return writeChange(
        std::visit(Overloaded{[](const AddVariant& add) -> Change { return AddSimulatedVariant{add.variant}; },
                              [](const auto& other) -> Change { return other; }},
                   change));
}

} // namespace

void Split::add(const Split& more) {
    expected.resize(std::max(expected.size(), more.expected.size()));
    actual.resize(expected.size());
    std::ranges::transform(more.expected, expected, expected.begin(), std::plus{});
    std::ranges::transform(more.actual, actual, actual.begin(), std::plus{});
}

std::string line(const Entry& entry) {
    return std::visit(
        Overloaded{
            [](Time time) { return fmt::format("t{}\n", time.time_since_epoch().count()); },
            [](const Arrival& arrival) {
                return fmt::format("{}{}{}{}\n", letterOf(arrival), arrival.variant,
                                   arrival.segment.empty() ? "" : " ", arrival.segment);
            },
            [](const Report& report) { return fmt::format("r{} {:d}\n", report.user, report.converted); },
            [](const Split& split) {
                std::string text = "s";
                for (std::size_t i = 0; i < split.expected.size(); ++i)
                    text += fmt::format("{}{:.7g} {}", i == 0 ? "" : " ", split.expected[i], split.actual[i]);
                return text + '\n';
            },
            [](DeadlineWaits) { return std::string("w\n"); },
            [](const ExperimentChange& change) { return fmt::format("c{}\n", storedForm(change).dump()); }},
        entry);
}

Entry parse(std::string_view line) {
    const char kind = line.empty() ? ' ' : line.front();
    line.remove_prefix(std::min<std::size_t>(1, line.size()));
    switch (kind) {
    case 't':
        return Time(std::chrono::milliseconds(take<std::int64_t>(line)));
    case 'a':
        return Arrival{take<VariantId>(line), line};
    case 'y':
    case 'n':
        return Arrival{take<VariantId>(line), line, kind == 'y'};
    case 'r':
        return Report{take<UserCount>(line), line == "1"};
    case 's': {
        Split split;
        while (!line.empty()) {
            split.expected.push_back(take<double>(line));
            split.actual.push_back(take<double>(line));
        }
        return split;
    }
    case 'c':
        if (auto change = experimentPartOf(readChange(JsonNode(parseJson(line)), {}))) return *change;
        break;
    case 'w':
        return DeadlineWaits();
    default:
        break;
    }
    throw InputError("the journal", "it has a line of a kind that this version does not know");
}

} // namespace banditlab::journal
