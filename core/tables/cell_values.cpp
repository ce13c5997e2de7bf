#include "core/tables/cell_values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include <QString>

#include "core/base/split_words.h"

namespace banditlab {
namespace {

using namespace std::string_view_literals;

// A space, a tab, line ends, a no-break space, a narrow one, a thin one, and a byte-order mark gone astray.
constexpr std::array spaces{" "sv, "\t"sv, "\r"sv, "\n"sv, "\u00a0"sv, "\u202f"sv, "\u2009"sv, "\ufeff"sv};

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

std::optional<double> toDouble(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() && std::isfinite(value) ? std::optional(value)
                                                                             : std::nullopt;
}

/// The bytes of the thousands separator that the text starts with, or 0.
std::size_t separatorAt(std::string_view text, char otherMark) {
    for (const std::string_view separator : {" "sv, "'"sv, "\u2019"sv, "\u00a0"sv, "\u202f"sv, "\u2009"sv})
        if (text.starts_with(separator)) return separator.size();
    return text.front() == otherMark ? 1 : 0;
}

// Groups have three digits; before the last they may have two, as in India, and the first may have one.
std::optional<double> parseWith(std::string_view text, char decimalMark) {
    const char otherMark = decimalMark == '.' ? ',' : '.';
    std::string digits;
    if (text.starts_with('-')) digits = "-";
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    const bool leadingZero = text.starts_with('0');
    for (bool firstGroup = true; !text.empty(); firstGroup = false) {
        const std::size_t length = std::ranges::find_if_not(text, isDigit) - text.begin();
        digits += text.substr(0, length);
        text.remove_prefix(length);
        const std::size_t separator = text.empty() ? 0 : separatorAt(text, otherMark);
        if (separator == 0) { // this was the last group
            if (!firstGroup && length != 3) return std::nullopt;
            break;
        }
        const std::size_t shortest = firstGroup ? 1 : 2;
        if (length < shortest || length > 3) return std::nullopt;
        const bool hasExponent = text.find_first_of("eE") != std::string_view::npos;
        if (leadingZero || hasExponent) return std::nullopt; // such a number is never in groups
        text.remove_prefix(separator);
        if (text.empty()) return std::nullopt;
    }
    if (text.starts_with(decimalMark)) return toDouble(digits + '.' + std::string(text.substr(1)));
    return text.starts_with('.') ? std::nullopt : toDouble(digits + std::string(text));
}

} // namespace

std::string_view withoutOuterSpaces(std::string_view text) {
    std::size_t before = 0;
    while (text.size() != before) {
        before = text.size();
        for (const std::string_view space : spaces) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string cleanName(std::string_view text) {
    QString name = toQt(trimmed(text)).replace("\r\n", " ").normalized(QString::NormalizationForm_C);
    for (QChar& c : name)
        if (c.category() == QChar::Other_Control || c == QChar::Nbsp) c = ' ';
    return name.trimmed().toStdString();
}

std::string folded(std::string_view text) {
    constexpr std::size_t longestName = 400;
    const QString name = toQt(text.substr(0, longestName)).replace('%', " percent ");
    return fmt::format("{}", fmt::join(wordsOf(name.toStdString()), " "));
}

bool isBlankValue(std::string_view text) {
    return isBlankName(text) || isAnyOf(trimmed(text), {"n/a", "na", "#n/a", "null", "nan", "none", "\\n"});
}

bool isErrorText(std::string_view text) {
    return isAnyOf(trimmed(text),
                   {"#ref!", "#div/0!", "#value!", "#name?", "#num!", "#null!", "#spill!", "#calc!", "#error!",
                    "#bezug!", "#wert!", "#zahl!", "#valeur!", "#nom?", "#valor!"});
}

bool sameIgnoringCase(std::string_view first, std::string_view second) {
    const auto isPlain = [](std::string_view text) {
        return std::ranges::all_of(text, [](char c) { return c >= ' ' && c < 0x7f; });
    };
    if (isPlain(first) && isPlain(second)) return std::ranges::equal(first, second, {}, asciiLower, asciiLower);
    return toQt(cleanName(first)).compare(toQt(cleanName(second)), Qt::CaseInsensitive) == 0;
}

std::optional<bool> parseFlag(std::string_view text) {
    text = trimmed(text);
    if (isAnyOf(text, {"false"})) return false; // by far the commonest
    if (isAnyOf(text, {"true", "yes", "y", "t", "wahr", "ja", "vrai", "oui", "verdadero", "verdadeiro", "vero",
                       "waar", "si", "sí", "sim", "да", "Да", "ИСТИНА"}))
        return true;
    if (isAnyOf(text, {"no", "n", "f", "falsch", "nein", "faux", "non", "falso", "onwaar", "nee", "não", "нет",
                       "Нет", "ЛОЖЬ"}))
        return false;
    return std::nullopt;
}

bool resemblesCount(std::string_view text) {
    text = trimmed(text);
    constexpr std::size_t longestSuffix = 2; // such as the K of 1.2K
    const std::size_t end = text.find_first_not_of("0123456789<>~., ");
    return std::ranges::any_of(text.substr(0, end), isDigit) &&
           (end == std::string_view::npos || text.size() - end <= longestSuffix);
}

Number parseNumber(Cell cell) {
    constexpr std::size_t longestNumber = 40;
    const std::string_view text = trimmed(cell.text);
    if (text.empty() || text.size() > longestNumber || !(isDigit(text.back()) || text.back() == '.')) return {};
    if (cell.stored || std::ranges::all_of(text, isDigit)) {
        const auto value = toDouble(text);
        return {value, value};
    }
    return {parseWith(text, '.'), parseWith(text, ',')};
}

std::optional<bool> parseOutcome(Cell cell) {
    if (cell.text == "0") return false;
    if (cell.text == "1") return true;
    if (const auto flag = parseFlag(cell.text)) return flag;
    const Number number = parseNumber(cell);
    if (number.point == 0 || number.comma == 0) return false;
    if (number.point == 1 || number.comma == 1) return true;
    return std::nullopt;
}

bool isValue(Cell cell) {
    return parseNumber(cell).valid() || (trimmed(cell.text).size() > 1 && parseFlag(cell.text));
}

} // namespace banditlab
