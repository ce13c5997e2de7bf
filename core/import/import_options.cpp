#include "core/import/import_options.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace banditlab {
namespace {

template <class Value>
void setOnce(std::optional<Value>& target, const Value& value, std::string_view option) {
    if (target && target != value)
        throw InputError(fmt::format("--{}", option), "it takes one value, and is given twice");
    target = value;
}

std::string messageFor(const ImportQuestion::Details& details) {
    constexpr std::size_t most = 8;
    std::vector<std::string> ways;
    for (const auto& [value, meaning] :
         std::span(details.choices).first(std::min(details.choices.size(), most))) {
        const bool simple = value.find_first_of(" !#$&()*;<>?[]|\"'") == std::string::npos;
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
        {"variant",
         "COL",
         "The column of variant names, or @sheet or @file; several name a variant together",
         {},
         true},
        {"conversions", "COL", "The column of conversions, or of yes and no"},
        {"visitors", "COL", "The column of visitors; none for one row per visitor"},
        {"columns", "NAME=CONVERSIONS/VISITORS", "One of several variants side by side; repeat it", {}, true},
        {"date", "COL", "The column of dates; or none"},
        {"segment", "COL", "The column of segments; or none"},
        {"where", "COL=VALUE", "Keep only these rows. Also !=, <, <=, > and >=; may be repeated", {}, true},
        {"sheet", "NAME", "Read only this sheet, or several if repeated; @all adds up all that fit", {}, true},
        {"hidden-rows",
         "keep|skip",
         "What to do with rows that a workbook hides",
         {{"keep", "count the hidden rows too"}, {"skip", "count only the rows on show"}}},
        {"overlap",
         "latest|add",
         "What to do where two files have the same variant on the same date",
         {{"latest", "keep the newest export's rows"}, {"add", "add the files up"}}},
        {"not-enrolled",
         "keep|skip",
         "What to do with a variant called None, null or false",
         {{"keep", "it is a variant"}, {"skip", "not enrolled: leave them out"}}},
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

const ImportOptionInfo& importOptionInfo(std::string_view option) {
    return *std::ranges::find(importOptionInfo(), option, &ImportOptionInfo::name);
}

void ImportOptions::set(std::string_view option, const std::string& value) {
    const ImportOptionInfo& info = importOptionInfo(option);
    const auto require = [&](bool holds) {
        if (!holds)
            throw InputError(fmt::format("--{} {}", option, value), fmt::format("expected {}", info.shape));
    };
    const std::map<std::string_view, std::optional<std::string>*> texts{{"conversions", &conversions},
                                                                        {"visitors", &visitors},
                                                                        {"date", &date},
                                                                        {"segment", &segment},
                                                                        {"encoding", &encoding}};
    const std::map<std::string_view, std::vector<std::string>*> lists{
        {"variant", &variant}, {"where", &where}, {"sheet", &sheets}};
    const std::map<std::string_view, std::optional<bool>*> flags{{"running-totals", &runningTotals},
                                                                 {"ignore-case", &ignoreCase},
                                                                 {"hidden-rows", &keepHiddenRows},
                                                                 {"not-enrolled", &keepNotEnrolled}};

    if (texts.contains(option)) return setOnce(*texts.at(option), value, option);
    if (option == "where") require(value.find_first_of("=<>") != std::string::npos);
    if (lists.contains(option)) {
        if (std::ranges::count(*lists.at(option), value) == 0) lists.at(option)->push_back(value);
        return;
    }
    if (option == "columns") {
        const std::size_t equals = value.find('=');
        const std::size_t slash = value.find('/', equals);
        require(slash != std::string::npos);
        return columns.push_back(
            {value.substr(0, equals), value.substr(equals + 1, slash - equals - 1), value.substr(slash + 1)});
    }
    // The options that are left have two choices each, and a flag's first means true.
    const bool first = value == info.choices[0].value;
    require(first || value == info.choices[1].value);
    if (flags.contains(option)) setOnce(*flags.at(option), first, option);
    if (option == "blank") setOnce(blank, first ? Blank::Zero : Blank::Skip, option);
    if (option == "overlap") setOnce(overlap, first ? Overlap::Latest : Overlap::Add, option);
    if (option == "date-order") setOnce(dateOrder, first ? DateOrder::DayFirst : DateOrder::MonthFirst, option);
    if (option == "decimal") setOnce(decimal, value.front(), option);
}

bool ImportOptions::namesSheets() const {
    return !sheets.empty() && std::ranges::count(sheets, allSheets) == 0;
}

ImportQuestion::ImportQuestion(const std::string& place, const std::string& question, const std::string& option,
                               const std::vector<ImportChoice>& choices)
    : ImportQuestion(Details{place + ": " + question, option,
                             choices.empty() ? importOptionInfo(option).choices : choices}) {}

ImportQuestion::ImportQuestion(Details details)
    : InputError("", messageFor(details)), details_(std::make_shared<const Details>(std::move(details))) {}

} // namespace banditlab
