#include "core/data/import_options.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace banditlab {
namespace {

const ImportOptionInfo& infoOf(std::string_view option) {
    return *std::ranges::find(importOptionInfo(), option, &ImportOptionInfo::name);
}

std::string messageFor(const ImportQuestion::Details& details) {
    constexpr std::size_t most = 8;
    std::vector<std::string> ways;
    for (const auto& [value, meaning] :
         std::span(details.choices).first(std::min(details.choices.size(), most))) {
        const bool simple = value.find_first_of(" #$&()*;<>?[]|\"'") == std::string::npos;
        ways.push_back(fmt::format("--{} {}{}", details.option, simple ? value : '"' + value + '"',
                                   value.ends_with(meaning) ? "" : " (" + meaning + ")"));
    }
    if (ways.empty()) return fmt::format("{} Say which with --{}", details.question, details.option);
    return fmt::format("{} Add one of:\n  {}{}", details.question, fmt::join(ways, "\n  "),
                       details.choices.size() > most ? "\n  ..." : "");
}

} // namespace

const std::vector<ImportOptionInfo>& importOptionInfo() {
    static const std::vector<ImportOptionInfo> all{
        {"variant", "COL", "The column of variant names; or @sheet or @file"},
        {"conversions", "COL", "The column of conversions, or of yes and no"},
        {"visitors", "COL", "The column of visitors; none for one row per visitor"},
        {"columns", "NAME=CONVERSIONS/VISITORS", "One of several variants side by side; repeat it"},
        {"date", "COL", "The column of dates; or none"},
        {"segment", "COL", "The column of segments; or none"},
        {"where", "COL=VALUE", "Keep only these rows; may be repeated"},
        {"sheet", "NAME", "Read only this sheet; @all adds up all that fit"},
        {"blank",
         "zero|skip",
         "What a blank count means",
         {{"zero", "count them as zero"}, {"skip", "not known yet: leave them out"}}},
        {"running-totals",
         "yes|no",
         "Whether each row includes those before it",
         {{"yes", "they are running totals"}, {"no", "each row stands alone"}}},
        {"ignore-case",
         "yes|no",
         "Whether Control and CONTROL are one variant",
         {{"yes", "letter case is ignored"}, {"no", "letter case matters"}}},
        {"date-order", "dmy|mdy", "How to read 7/3/2020", {{"dmy", "day first"}, {"mdy", "month first"}}},
        {"decimal",
         ".|,",
         "The decimal mark",
         {{".", "decimal point: 1,234.5"}, {",", "decimal comma: 1.234,5"}}},
        {"encoding",
         "NAME",
         "For text that is not UTF-8 and has no byte-order mark",
         {{"windows-1252", "Western European"},
          {"windows-1250", "Central European"},
          {"windows-1251", "Cyrillic"},
          {"Shift_JIS", "Japanese"},
          {"GB18030", "Chinese"},
          {"UTF-16LE", "UTF-16"}}}};
    return all;
}

void ImportOptions::set(std::string_view option, const std::string& value) {
    const std::map<std::string_view, std::optional<std::string>*> texts{
        {"variant", &variant},  {"conversions", &conversions}, {"visitors", &visitors},
        {"date", &date},        {"segment", &segment},         {"sheet", &sheet},
        {"encoding", &encoding}};
    if (texts.contains(option)) {
        *texts.at(option) = value;
        return;
    }
    const ImportOptionInfo& info = infoOf(option);
    const auto require = [&](bool holds) {
        if (!holds)
            throw InputError(fmt::format("--{} {}", option, value), fmt::format("expected {}", info.shape));
    };
    const std::size_t equals = value.find('=');
    if (info.choices.empty()) require(equals != std::string::npos);
    if (option == "where") {
        where.push_back({value.substr(0, equals), value.substr(equals + 1)});
    } else if (option == "columns") {
        const std::size_t slash = value.find('/', equals);
        require(slash != std::string::npos);
        columns.push_back(
            {value.substr(0, equals), value.substr(equals + 1, slash - equals - 1), value.substr(slash + 1)});
    } else {
        const bool first = value == info.choices[0].value;
        require(first || value == info.choices[1].value);
        if (option == "blank") blank = first ? Blank::Zero : Blank::Skip;
        if (option == "running-totals") runningTotals = first;
        if (option == "ignore-case") ignoreCase = first;
        if (option == "date-order") dateOrder = first ? DateOrder::DayFirst : DateOrder::MonthFirst;
        if (option == "decimal") decimal = value.front();
    }
}

ImportQuestion::ImportQuestion(const std::string& place, const std::string& question, const std::string& option,
                               const std::vector<ImportChoice>& choices)
    : ImportQuestion(
          Details{place + ": " + question, option, choices.empty() ? infoOf(option).choices : choices}) {}

ImportQuestion::ImportQuestion(Details details)
    : InputError("", messageFor(details)), details_(std::make_shared<const Details>(std::move(details))) {}

} // namespace banditlab
