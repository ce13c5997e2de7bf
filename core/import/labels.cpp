#include "core/import/labels.h"

#include <algorithm>

#include "core/tables/cell_values.h"
#include "core/tables/data_table.h"

namespace banditlab {
namespace {

bool needsMark(std::string_view name) {
    name.remove_prefix(std::min(name.find_first_not_of('\''), name.size()));
    return !name.empty() && (startsFormula(name) || isBlankName(name) || isTotalLabel(name) ||
                             isSummaryLabel(name) || isPlaceholder(name) || name.ends_with(" Total"));
}

} // namespace

bool isPlaceholder(std::string_view name) {
    name = trimmed(name);
    return !name.empty() && (name.front() == '(' || name.front() == '$' || name.front() == '_') &&
           isAnyOf(name, {"(not set)", "(other)", "(blank)", "$multiple", "__multiple__"});
}

bool mayMeanNotEnrolled(std::string_view name) {
    return isAnyOf(name, {"none", "null", "false", "(none)", "(null)", "nil", "nan", "undefined", "n/a", "#n/a",
                          "\\n", "not set", "unknown", "unspecified", "not enrolled"});
}

bool isTotalLabel(std::string_view text) {
    text = trimmed(text);
    constexpr std::size_t shortestLabel = 5; // in bytes
    constexpr std::size_t longestLabel = 16;
    if (text.size() < shortestLabel) return false;
    // This runs on every row, so most text is turned away by its first two letters.
    const bool startsInAscii = static_cast<unsigned char>(text[0]) < 0x80;
    if (startsInAscii && !isAnyOf(text.substr(0, 2), {"to", "gr", "su", "ge"})) return false;
    const std::size_t end = std::min({text.find(':'), text.find(" - "), text.find(" \u2013 "), text.size()});
    return end <= longestLabel && isAnyOf(trimmed(text.substr(0, end)),
                                          {"total", "totals", "grand total", "subtotal", "gesamt", "summe",
                                           "gesamtergebnis", "totale", "totaal", "total geral", "total general",
                                           "total général", "итого", "Итого", "Всего", "合計", "合计", "总计"});
}

bool isSummaryLabel(std::string_view text) {
    return isAnyOf(text, {"overall", "sum", "average", "mean", "all variants"});
}

std::string markedAsName(const std::string& name) {
    return needsMark(name) && (isBlankName(name) || !startsFormula(name)) ? '\'' + name : name;
}

std::string withoutMark(std::string name) {
    if (name.starts_with('\'') && needsMark(name)) name.erase(0, 1);
    return name;
}

} // namespace banditlab
