#include "core/import/cell_matcher.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/limits.h"

namespace banditlab {
namespace {

using Relation = Filter::Relation;

/// Numbers that may be names: 058875, one with more digits than a double holds, and version 1.10, which is not
/// 1.1.
bool isCode(std::string_view text) {
    const Number number = text.find('.') == std::string_view::npos ? Number() : parseNumber({text});
    return text.size() > 15 || (text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9') ||
           (number.point && *number.point != std::floor(*number.point) && !number.comma);
}

/// A column of flags may be written either way, and the user need not know which.
bool isSameFlag(std::string_view text, std::string_view value) {
    const auto means = [](std::string_view digit, std::string_view word) {
        return (digit == "1" && sameIgnoringCase(word, "true")) ||
               (digit == "0" && sameIgnoringCase(word, "false"));
    };
    return means(text, value) || means(value, text);
}

int orderOf(double value, double low, double high) {
    return static_cast<int>(value > high) - static_cast<int>(value < low);
}

} // namespace

CellMatcher::CellMatcher(Filter filter, const Sheet& sheet, const ImportOptions& options,
                         std::span<const Cell> sample)
    : filter_(std::move(filter)),
      options_(options),
      from1904_(sheet.from1904),
      number_(parseNumber({filter_.value})) {
    const std::string& value = filter_.value;
    const bool hasTime = value.find(':') != std::string::npos;
    // Version 1.2.3 would read as a date, so one with no whole year needs a word, as "Week 3" and "2 March"
    // have.
    const bool worded =
        std::ranges::any_of(folded(value), [](char c) { return c != ' ' && (c < '0' || c > '9'); });
    isDate_ = !hasTime && (isPlainlyADate(value) ||
                           (filter_.comparesOrder() && worded && readDate(value, DateOrder::DayFirst, false)));
    if (filter_.comparesOrder() && !number_.valid() && !isDate_)
        throw InputError("the filter " + filter_.text(),
                         hasTime ? "a filter goes by whole days; leave the time out"
                                 : "only a number, or a date such as 2026-03-02, can be compared like that");
    if (!isDate_) return;

    std::set<std::string> keys;
    for (const Cell& cell : sample) keys.emplace(dayKey(cell.text, from1904_, scratch_));
    style_ = dateStyleOf(std::vector(keys.begin(), keys.end()));
    if (options.dateOrder) style_.order = options.dateOrder;
}

CellMatcher::Answer CellMatcher::answerFor(int order) const {
    const bool holds = [&] {
        switch (filter_.relation) {
        case Relation::Equal:
            return order == 0;
        case Relation::Unequal:
            return order != 0;
        case Relation::Less:
            return order < 0;
        case Relation::AtMost:
            return order <= 0;
        case Relation::Greater:
            return order > 0;
        case Relation::AtLeast:
            break;
        }
        return order >= 0;
    }();
    return holds ? Answer::Yes : Answer::No;
}

bool CellMatcher::isSameText(std::string_view text) const {
    return text == filter_.value || (sameIgnoringCase(text, filter_.value) &&
                                     (options_.ignoreCase != false || cleanName(text) == filter_.value));
}

CellMatcher::Answer CellMatcher::byNumber(const Number& number) const {
    const auto with = [&](char mark) {
        const auto read = [mark](const Number& either) {
            return (mark == '.' && either.point) || !either.comma ? *either.point : *either.comma;
        };
        return answerFor(orderOf(read(number), read(number_), read(number_)));
    };
    if (options_.decimal) return with(*options_.decimal);
    return with('.') == with(',') ? with('.') : Answer::DependsOnDecimalMark;
}

CellMatcher::Answer CellMatcher::byDate(const std::string& key) const {
    const auto read = [&](const std::string& text, DateOrder order) {
        const DateOrder other = order == DateOrder::DayFirst ? DateOrder::MonthFirst : DateOrder::DayFirst;
        const auto span = readDate(text, order, style_.shortYears);
        return span ? span : readDate(text, other, style_.shortYears);
    };
    const auto with = [&](DateOrder order) {
        const std::optional<DaySpan> cell = read(key, order);
        const std::optional<DaySpan> value = read(filter_.value, order);
        if (!cell || !value || cell->scale != value->scale)
            return filter_.comparesOrder() || (cell && cell->scale == DaySpan::Scale::NoYear)
                       ? Answer::NotComparable
                       : answerFor(1);
        return answerFor(orderOf(cell->first.day, value->first.day, value->first.day + value->days - 1));
    };
    if (style_.order) return with(*style_.order);
    const Answer dayFirst = with(DateOrder::DayFirst);
    return dayFirst == with(DateOrder::MonthFirst) ? dayFirst : Answer::DependsOnDateOrder;
}

CellMatcher::Answer CellMatcher::operator()(Cell cell) {
    const std::string_view text = trimmed(cell.text);
    const bool ordered = filter_.comparesOrder();
    if (filter_.keepsAll()) return Answer::Yes;
    if (isBroken(cell)) return Answer::NotComparable;
    if (!ordered && (isSameText(text) || isSameFlag(text, filter_.value))) return answerFor(0);
    if (ordered && isBlankValue(text)) return Answer::No;
    // 20260302 is a number beside others of its length, and a date beside any other form of date.
    if (number_.valid() && (!isDate_ || !ordered || text.size() == filter_.value.size()) &&
        (ordered || cell.stored || !(isCode(text) || isCode(filter_.value))))
        if (const Number number = parseNumber(cell); number.valid()) return byNumber(number);
    if (!isDate_) return ordered ? Answer::NotComparable : answerFor(1);

    const std::string_view key = dayKey(text, from1904_, scratch_);
    if (const auto known = days_.find(key); known != days_.end()) return known->second;
    if (days_.size() > limits::periods) days_.clear();
    return days_[std::string(key)] = byDate(std::string(key));
}

} // namespace banditlab
