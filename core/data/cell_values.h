#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/data/rows.h"

// What the text of one cell can mean.
namespace banditlab {

std::string_view withoutOuterSpaces(std::string_view text);

/// Without spaces at either end, no-break ones included.
inline std::string_view trimmed(std::string_view text) {
    const auto plain = [](char c) { return c > ' ' && c < 0x7f; };
    return text.empty() || (plain(text.front()) && plain(text.back())) ? text : withoutOuterSpaces(text);
}

/// One line of composed Unicode, so that a name is the same however it was typed.
std::string cleanName(std::string_view text);

/// Lower case, with no accents, and its words and numbers one space apart: "Conversões_A1" is "conversoes a 1".
std::string folded(std::string_view text);

/// Empty, or dashes.
inline bool isBlankName(std::string_view text) {
    text = trimmed(text);
    return text.empty() || text == "-" || text == "--" || text == "\u2013" || text == "\u2014";
}
/// The same, or a word such as N/A.
bool isBlankValue(std::string_view text);

/// A spreadsheet's error, such as #REF!.
bool isErrorText(std::string_view text);
/// That, or a formula with no result.
inline bool isBroken(const Cell& cell) {
    return cell.uncomputed || (cell.text.starts_with('#') && isErrorText(cell.text));
}

/// What an analytics tool writes for users who were in no one variant, such as (not set).
bool isPlaceholder(std::string_view name);
/// None, null, false and the like: a variant in some exports, and "not enrolled" in others.
bool mayMeanNotEnrolled(std::string_view name);

/// Whether they are the same name, but for letter case.
bool sameIgnoringCase(std::string_view first, std::string_view second);

/// Yes or no in words, such as TRUE or no.
std::optional<bool> parseFlag(std::string_view text);

/// Whether the whole cell is a label such as "Total", "Grand total" or "Total: account".
bool isTotalLabel(std::string_view text);

/// Words that are a summary where a variant's name should be, though elsewhere they may be data.
bool isSummaryLabel(std::string_view text);

/// A name that would be taken for a total or a blank gets an apostrophe, as one that looks like a formula does.
std::string markedAsName(const std::string& name);
/// Takes off either of those apostrophes, and no other.
std::string withoutMark(std::string name);

/// Meant as a count, readable or not: "120", "1.2K", "<10".
bool resemblesCount(std::string_view text);

/// A number as read with each decimal mark. It is none where that reading is impossible.
struct Number {
    std::optional<double> point;
    std::optional<double> comma;

    bool valid() const { return point || comma; }
    bool ambiguous() const { return point && comma && *point != *comma; }
};

Number parseNumber(Cell cell);

/// Yes or no, in words or as 1 or 0.
std::optional<bool> parseOutcome(Cell cell);

/// A number or a yes or no: what data rows have and a header has not.
bool isValue(Cell cell);

} // namespace banditlab
