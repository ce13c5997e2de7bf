#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/data/rows.h"

// What the text of one cell can mean.
namespace banditlab {

/// Without spaces at either end, no-break ones included.
std::string_view trimmed(std::string_view text);

/// One line of composed Unicode, so that a name is the same however it was typed.
std::string cleanName(std::string_view text);

/// Lower case, with no accents, and its words and numbers one space apart: "Conversões_A1" is "conversoes a 1".
std::string folded(std::string_view text);

/// Empty, or dashes.
bool isBlankName(std::string_view text);
/// The same, or a word such as N/A.
bool isBlankValue(std::string_view text);

/// Yes or no in words, such as TRUE or no.
std::optional<bool> parseFlag(std::string_view text);

/// Whether the whole cell is a label such as "Total", "Grand total" or "Total: account".
bool isTotalLabel(std::string_view text);

/// A number as read with each decimal mark. It is none where that reading is impossible.
struct Number {
    std::optional<double> point;
    std::optional<double> comma;

    bool valid() const { return point || comma; }
    bool ambiguous() const { return point && comma && *point != *comma; }
};

Number parseNumber(Cell cell);

/// A number or a yes or no: what data rows have and a header has not.
bool isValue(Cell cell);

} // namespace banditlab
