#include "core/import/filter.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/import/import_options.h"
#include "core/tables/cell_values.h"

namespace banditlab {
namespace {

using enum Filter::Relation;

struct Sign {
    std::string_view text;
    Filter::Relation relation;
};

// Each stands before any that it starts with.
constexpr auto signs = std::to_array<Sign>({{"!=", Unequal},
                                            {"<>", Unequal},
                                            {"<=", AtMost},
                                            {">=", AtLeast},
                                            {"==", Equal},
                                            {"=", Equal},
                                            {"<", Less},
                                            {">", Greater}});

} // namespace

Filter Filter::parse(const std::string& text, std::span<const std::string> headers) {
    std::optional<Filter> best;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto starts = [&](const Sign& sign) {
            return std::string_view(text).substr(at).starts_with(sign.text);
        };
        const auto* sign = std::ranges::find_if(signs, starts);
        if (sign == signs.end()) continue;
        const Filter filter{cleanName(text.substr(0, at)), sign->relation,
                            cleanName(text.substr(at + sign->text.size()))};
        if (!best || std::ranges::count(headers, filter.column) > 0) best = filter;
    }
    return best.value();
}

bool Filter::keepsAll() const {
    return relation == Equal && value == ImportOptions::anyValue;
}

std::string Filter::text() const {
    const std::string_view sign =
        relation == Equal ? "=" : std::ranges::find(signs, relation, &Sign::relation)->text;
    return fmt::format("{} {} {}", column, sign, value.empty() ? "(blank)" : value);
}

} // namespace banditlab
