#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "core/tables/rows.h"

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

inline char asciiLower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 'a' - 'A') : c;
}

/// Whether it is one of these lower-case words, in any case.
inline bool isAnyOf(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(
        words, [text](std::string_view word) { return std::ranges::equal(text, word, {}, asciiLower); });
}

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

/// Whether they are the same name, but for letter case.
bool sameIgnoringCase(std::string_view first, std::string_view second);

/// Yes or no in words, such as TRUE or no.
std::optional<bool> parseFlag(std::string_view text);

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
