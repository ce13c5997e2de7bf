#include "core/import/cell_matcher.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "core/base/limits.h"

namespace banditlab {
namespace {

using Relation = Filter::Relation;

/// Numbers that may be names: 058875, one with more digits than a double holds, and version 1.10, which is not
/// 1.1.
bool isCode(std::string_view text) {
    if (text.size() > std::numeric_limits<double>::digits10) return true;
    if (text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9') return true;
    if (text.find('.') == std::string_view::npos) return false;
    const Number number = parseNumber({text});
    return number.point && *number.point != std::floor(*number.point) && !number.comma;
}

/// A column of flags may be written either way, and the user need not know which.
bool isSameFlag(std::string_view text, std::string_view value) {
    const auto means = [](std::string_view digit, std::string_view word) {
        return (digit == "1" && sameIgnoringCase(word, "true")) ||
               (digit == "0" && sameIgnoringCase(word, "false"));
    };
    return means(text, value) || means(value, text);
}

/// A day within a span, such as a month, counts as equal to it.
std::partial_ordering orderOf(double day, const DaySpan& span) {
    if (day < span.first.day) return std::partial_ordering::less;
    if (day > span.first.day + span.days - 1) return std::partial_ordering::greater;
    return std::partial_ordering::equivalent;
}

/// With this decimal mark if it can be read so, and else with the other.
double readWith(char mark, const Number& number) {
    if (mark == '.') return number.point ? *number.point : *number.comma;
    return number.comma ? *number.comma : *number.point;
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
    isDate_ =
        !hasTime && (isPlainlyADate(value) || (filter_.comparesOrder() && worded &&
                                               readDate(value, DateOrder::DayFirst, /*shortYears=*/false)));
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

CellMatcher::Answer CellMatcher::answerFor(std::partial_ordering order) const {
    const bool holds = [&] {
        switch (filter_.relation) {
        case Relation::Equal:
            return std::is_eq(order);
        case Relation::Unequal:
            return std::is_neq(order);
        case Relation::Less:
            return std::is_lt(order);
        case Relation::AtMost:
            return std::is_lteq(order);
        case Relation::Greater:
            return std::is_gt(order);
        case Relation::AtLeast:
            break;
        }
        return std::is_gteq(order);
    }();
    return holds ? Answer::Yes : Answer::No;
}

bool CellMatcher::isSameText(std::string_view text) const {
    return text == filter_.value || (sameIgnoringCase(text, filter_.value) &&
                                     (options_.ignoreCase != false || cleanName(text) == filter_.value));
}

bool CellMatcher::comparesAsNumber(std::string_view text, bool stored) const {
    if (!number_.valid()) return false;
    if (!filter_.comparesOrder()) return stored || !(isCode(text) || isCode(filter_.value));
    // 20260302 is a number beside others of its length, and a date beside any other form of date.
    return !isDate_ || text.size() == filter_.value.size();
}

CellMatcher::Answer CellMatcher::byNumber(const Number& number) const {
    const auto with = [&](char mark) { return answerFor(readWith(mark, number) <=> readWith(mark, number_)); };
    if (options_.decimal) return with(*options_.decimal);
    return with('.') == with(',') ? with('.') : Answer::DependsOnDecimalMark;
}

CellMatcher::Answer CellMatcher::byDate(const std::string& key) const {
    const auto read = [&](const std::string& text, DateOrder order) {
        const auto span = readDate(text, order, style_.shortYears);
        return span ? span : readDate(text, opposite(order), style_.shortYears);
    };
    const auto with = [&](DateOrder order) {
        const std::optional<DaySpan> cell = read(key, order);
        const std::optional<DaySpan> value = read(filter_.value, order);
        if (cell && value && cell->scale == value->scale) return answerFor(orderOf(cell->first.day, *value));
        if (filter_.comparesOrder() || (cell && cell->scale == DaySpan::Scale::NoYear))
            return Answer::NotComparable;
        return answerFor(std::partial_ordering::unordered);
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
    if (!ordered && (isSameText(text) || isSameFlag(text, filter_.value)))
        return answerFor(std::partial_ordering::equivalent);
    if (ordered && isBlankValue(text)) return Answer::No;
    if (comparesAsNumber(text, cell.stored))
        if (const Number number = parseNumber(cell); number.valid()) return byNumber(number);
    if (!isDate_) return ordered ? Answer::NotComparable : answerFor(std::partial_ordering::unordered);

    const std::string_view key = dayKey(text, from1904_, scratch_);
    if (const auto known = days_.find(key); known != days_.end()) return known->second;
    if (days_.size() > limits::periods) days_.clear();
    const Answer answer = byDate(std::string(key));
    days_.emplace(key, answer);
    return answer;
}

} // namespace banditlab
