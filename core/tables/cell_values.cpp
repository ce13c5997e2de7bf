#include "core/tables/cell_values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include <QString>

#include "core/base/words.h"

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

std::size_t separatorAt(std::string_view text, char otherMark) {
    for (const std::string_view separator : {" "sv, "'"sv, "\u2019"sv, "\u00a0"sv, "\u202f"sv, "\u2009"sv})
        if (text.starts_with(separator)) return separator.size();
    return text.front() == otherMark ? 1 : 0;
}

// Groups have three digits; before the last they may have two, as in India.
std::optional<double> parseWith(std::string_view text, char decimalMark) {
    std::string digits;
    if (text.starts_with('-')) digits = "-";
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    const bool leadingZero = text.starts_with('0');
    for (int groups = 0; !text.empty(); ++groups) {
        const std::size_t length = std::ranges::find_if_not(text, isDigit) - text.begin();
        digits += text.substr(0, length);
        text.remove_prefix(length);
        const std::size_t separator = text.empty() ? 0 : separatorAt(text, decimalMark == '.' ? ',' : '.');
        if (separator == 0 && groups > 0 && length != 3) return std::nullopt;
        if (separator == 0) break;
        if (leadingZero || text.find_first_of("eE") != std::string_view::npos || length > 3 ||
            length < (groups == 0 ? 1U : 2U) || text.size() == separator)
            return std::nullopt;
        text.remove_prefix(separator);
    }
    if (text.starts_with(decimalMark)) return toDouble(digits + '.' + std::string(text.substr(1)));
    return text.starts_with('.') ? std::nullopt : toDouble(digits + std::string(text));
}

} // namespace

std::string_view withoutOuterSpaces(std::string_view text) {
    for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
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
    const std::size_t end = text.find_first_not_of("0123456789<>~., ");
    return std::ranges::any_of(text.substr(0, end), isDigit) &&
           (end == std::string_view::npos || text.size() - end <= 2);
}

Number parseNumber(Cell cell) {
    const std::string_view text = trimmed(cell.text);
    if (text.empty() || text.size() > 40 || !(isDigit(text.back()) || text.back() == '.')) return {};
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
    for (const double value : {0.0, 1.0})
        if (number.point == value || number.comma == value) return value == 1;
    return std::nullopt;
}

bool isValue(Cell cell) {
    return parseNumber(cell).valid() || (trimmed(cell.text).size() > 1 && parseFlag(cell.text));
}

} // namespace banditlab
