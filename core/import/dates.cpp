#include "core/import/dates.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>
#include <set>

#include <QDate>
#include <QLocale>
#include <QRegularExpression>

#include "core/base/date_text.h"
#include "core/tables/cell_values.h"

namespace banditlab {
namespace {

using Period = Dataset::Period;

Period periodOf(QDate date) {
    const auto day = static_cast<double>(date.toJulianDay());
    return {dayLabel(day), day};
}

constexpr int unknownYear = 2000; // a leap year, so that 29 February exists
constexpr int daysInUnknownYear = 366;
constexpr int lastDayOfAnyMonth = 31;

const std::map<QString, int>& monthNames() {
    static const auto names = [] {
        std::map<QString, int> all{{"sept", 9}};
        for (const auto language : {QLocale::English, QLocale::German, QLocale::French, QLocale::Spanish,
                                    QLocale::Portuguese, QLocale::Italian, QLocale::Dutch, QLocale::Russian})
            for (int month = 1; month <= 12; ++month)
                for (const auto format : {QLocale::LongFormat, QLocale::ShortFormat})
                    all.emplace(QString::fromStdString(
                                    folded(QLocale(language).monthName(month, format).toStdString())),
                                month);
        return all;
    }();
    return names;
}

struct Parts {
    QList<int> numbers;
    QList<qsizetype> digits; ///< of each number
    int month = 0;           ///< if it is named
    bool week = false;
    bool quarter = false;
    bool otherWords = false;

    /// Where the number with four digits stands, or -1.
    qsizetype placeOfYear() const { return digits.indexOf(4); }
    bool isMonthAndShortNumber() const { return month != 0 && digits == QList<qsizetype>{2}; }
};

Parts split(const std::string& key) {
    Parts parts;
    for (const QString& word : QString::fromStdString(folded(key)).split(' ', Qt::SkipEmptyParts)) {
        if (word.front().isDigit()) {
            parts.numbers << word.toInt();
            parts.digits << word.size();
        } else if (const auto month = monthNames().find(word); month != monthNames().end()) {
            parts.month = month->second; // the last, since a weekday before it may be spelt like a month
        } else if (word == "w" || word == "wk" || word == "week" || word == "kw") {
            parts.week = true;
        } else if (word == "q" || word == "quarter") {
            parts.quarter = true;
        } else {
            parts.otherWords = true;
        }
    }
    return parts;
}

/// "2 Mar 2026 - 8 Mar 2026" goes by its first day.
std::string startOfRange(const std::string& key) {
    static const QRegularExpression range(R"(^(.*\d{4}.*?) (?:-|–|to) .*\d{4})");
    constexpr std::size_t bytesSearched = 100;
    const QRegularExpressionMatch match = range.match(QString::fromStdString(key.substr(0, bytesSearched)));
    return match.hasMatch() ? match.captured(1).toStdString() : key;
}

int fullYear(int year) {
    return year < 100 ? 2000 + year : year;
}

std::optional<DaySpan> dayOf(QDate date) {
    if (!date.isValid()) return std::nullopt;
    if (date.year() != unknownYear) return DaySpan{periodOf(date)};
    return DaySpan{
        {QLocale::c().toString(date, "d MMM").toStdString(), periodOf(date).day}, 1, DaySpan::Scale::NoYear};
}

std::optional<DaySpan> monthsFrom(QDate first, int months, const QString& label) {
    if (!first.isValid()) return std::nullopt;
    return DaySpan{{label.toStdString(), periodOf(first).day},
                   static_cast<double>(first.daysTo(first.addMonths(months)))};
}

std::optional<DaySpan> monthOf(int year, int month) {
    const QDate first(year, month, 1);
    return monthsFrom(first, 1, QLocale::c().toString(first, "MMM yyyy"));
}

/// A week of ISO 8601. Weekdays count from 1, on Monday. With none it is the whole week.
std::optional<DaySpan> isoWeek(int year, int week, std::optional<int> weekday) {
    const int day = weekday.value_or(1);
    if (week < 1 || week > 53 || day < 1 || day > 7) return std::nullopt;
    const QDate january(year, 1, 4); // always in week 1
    std::optional<DaySpan> span = dayOf(january.addDays(7 * (week - 1) + day - january.dayOfWeek()));
    if (span && !weekday) span->days = 7;
    return span;
}

std::optional<DaySpan> withNamedMonth(const Parts& parts, bool shortYears) {
    const QList<int>& n = parts.numbers;
    if (n.size() == 1)
        return n[0] > lastDayOfAnyMonth || shortYears ? monthOf(fullYear(n[0]), parts.month)
                                                      : dayOf({unknownYear, parts.month, n[0]});
    if (n.size() != 2) return std::nullopt;
    return dayOf(n[0] > lastDayOfAnyMonth ? QDate(n[0], parts.month, n[1])
                                          : QDate(fullYear(n[1]), parts.month, n[0]));
}

/// A year and one other number, in either order: a month, a week or a quarter.
std::optional<DaySpan> partOfYear(const Parts& parts) {
    const int year = parts.numbers[parts.placeOfYear()];
    const int number = parts.numbers[1 - parts.placeOfYear()];
    if (parts.quarter)
        return number > 4 ? std::nullopt
                          : monthsFrom({year, 3 * number - 2, 1}, 3, QString("Q%1 %2").arg(number).arg(year));
    if (!parts.week) return monthOf(year, number);
    const bool withWeekday = parts.digits[1] == 3; // 2024W053
    return withWeekday ? isoWeek(year, number / 10, number % 10) : isoWeek(year, number, std::nullopt);
}

/// Oct-23, Nov-23, Dec-23 are months, and Oct-23, Oct-24, Oct-25 days: the reading with the smaller gaps.
bool hasShortYears(std::span<const std::string> keys) {
    constexpr int longestGapInMonths = 6;
    std::set<int> months;
    for (const std::string& key : keys)
        if (const Parts parts = split(key); parts.isMonthAndShortNumber())
            months.insert(12 * parts.numbers[0] + parts.month);
    const auto tooFar = [](int earlier, int later) { return later - earlier > longestGapInMonths; };
    return months.size() > 1 && std::ranges::adjacent_find(months, tooFar) == months.end();
}

// Dates with no year may run over New Year. The year then starts after a gap of over half a year.
void carryOverNewYear(std::vector<Period>& days) {
    const auto first = static_cast<double>(QDate(unknownYear, 1, 1).toJulianDay());
    std::vector<double> sorted;
    for (const Period& period : days) {
        if (period.day < first || period.day >= first + daysInUnknownYear) return;
        sorted.push_back(period.day);
    }
    std::ranges::sort(sorted);
    const auto gap = std::ranges::adjacent_find(
        sorted, [](double before, double after) { return after - before > daysInUnknownYear / 2.0; });
    if (gap == sorted.end()) return;
    for (Period& period : days)
        if (period.day <= *gap) period.day += daysInUnknownYear;
}

DateReading readAll(std::span<const std::string> keys, DateOrder order) {
    DateReading reading{.order = order};
    const bool shortYears = hasShortYears(keys);
    for (const std::string& key : keys) {
        const auto day = readDate(key, order, shortYears);
        if (!day) return {.unreadable = reading.days.size()};
        reading.days.push_back(day->first);
    }
    carryOverNewYear(reading.days);
    return reading;
}

// Nobody writes the month first with points.
bool hasPoints(const std::string& key) {
    return key.find('.') != std::string::npos;
}

double daysSpanned(const std::vector<Period>& days) {
    const auto [first, last] = std::ranges::minmax(days, {}, &Period::day);
    return last.day - first.day;
}

std::vector<std::size_t> orderOfTime(const std::vector<Period>& days) {
    std::vector<std::size_t> order(days.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return days[i].day; });
    return order;
}

/// "Day 3" or just 3, 202603, or 20260302.
std::optional<DaySpan> fromOneNumber(const std::string& key, const Parts& parts) {
    const int number = parts.numbers[0];
    if (parts.digits[0] <= 4)
        return DaySpan{{key, number * (parts.week ? 7.0 : 1.0)}, 1, DaySpan::Scale::Numbered};
    if (number >= 2000'00 && number <= 2099'99) return monthOf(number / 100, number % 100);
    if (parts.digits[0] == 8) return dayOf({number / 10'000, number / 100 % 100, number % 100});
    return std::nullopt;
}

// Spreadsheets count days, and logs count seconds or milliseconds. Those from 1973 to 2100 cannot be confused.
QDate fromCount(double number, bool from1904) {
    constexpr double firstSerialDay = 25'000;    // in 1968
    constexpr double lastSerialDay = 74'000;     // in 2102
    constexpr qint64 daysFrom1900To1904 = 1'462; // between Excel's two date systems
    if (number >= firstSerialDay && number < lastSerialDay)
        return QDate(1899, 12, 30).addDays(static_cast<qint64>(number) + (from1904 ? daysFrom1900To1904 : 0));

    constexpr double firstUnixTime = 1e8;  // in 1973
    constexpr double lastUnixTime = 4.1e9; // in 2099
    constexpr double secondsInADay = 86'400;
    for (const double perSecond : {1.0, 1e3, 1e6})
        if (number >= firstUnixTime * perSecond && number < lastUnixTime * perSecond)
            return QDate(1970, 1, 1).addDays(static_cast<qint64>(number / perSecond / secondsInADay));
    return {};
}

} // namespace

std::string_view dayKey(std::string_view text, bool from1904, std::string& scratch) {
    text = trimmed(text);
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
        const std::size_t before = text.find_last_not_of("0123456789", colon == 0 ? 0 : colon - 1);
        return before == std::string_view::npos ? text : trimmed(text.substr(0, before));
    }
    double number = 0;
    const char* end = std::from_chars(text.begin(), text.end(), number).ptr;
    const QDate date = end == text.end() || *end == ',' ? fromCount(number, from1904) : QDate();
    if (!date.isValid()) return text;
    scratch = std::to_string(date.year() * 10'000 + date.month() * 100 + date.day());
    return scratch;
}

std::optional<DaySpan> readDate(const std::string& key, DateOrder order, bool shortYears) {
    const Parts parts = split(startOfRange(key));
    const QList<int>& n = parts.numbers;
    if (parts.month != 0) return withNamedMonth(parts, shortYears);
    if (n.size() == 1) return fromOneNumber(key, parts);
    if (n.size() == 2 && parts.placeOfYear() >= 0) return partOfYear(parts);
    if (n.size() == 3 && parts.placeOfYear() == 0) {
        // "Week of 2024-02-05" is a date, and 2024-W05-3 a day of a numbered week.
        const bool numberedWeek = parts.week && parts.digits[2] == 1 && !parts.otherWords;
        return numberedWeek ? isoWeek(n[0], n[1], n[2]) : dayOf({n[0], n[1], n[2]});
    }
    if (n.size() != 2 && n.size() != 3) return std::nullopt;
    const int year = n.size() == 3 ? fullYear(n[2]) : unknownYear;
    return dayOf(order == DateOrder::DayFirst ? QDate(year, n[1], n[0]) : QDate(year, n[0], n[1]));
}

bool isPlainlyADate(const std::string& text) {
    const Parts parts = split(text);
    const bool hasYear = parts.digits.contains(8) ||
                         (parts.placeOfYear() >= 0 && (parts.month != 0 || parts.numbers.size() > 1));
    return hasYear && !parts.otherWords &&
           (readDate(text, DateOrder::DayFirst, /*shortYears=*/false) ||
            readDate(text, DateOrder::MonthFirst, /*shortYears=*/false));
}

DateStyle dateStyleOf(std::span<const std::string> keys) {
    DateStyle style{.shortYears = hasShortYears(keys)};
    for (const std::string& key : keys) {
        const bool dayFirst = readDate(key, DateOrder::DayFirst, style.shortYears).has_value();
        const bool monthFirst = readDate(key, DateOrder::MonthFirst, style.shortYears).has_value();
        if (dayFirst == monthFirst) continue;
        style.order = dayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
        return style;
    }
    if (std::ranges::any_of(keys, hasPoints)) style.order = DateOrder::DayFirst;
    return style;
}

DateReading readDates(std::span<const std::string> keys, std::optional<DateOrder> order) {
    if (!order) order = dateStyleOf(keys).order;
    DateReading reading = readAll(keys, order.value_or(DateOrder::DayFirst));
    if (order || reading.days.empty()) return reading;
    const DateReading monthFirst = readAll(keys, DateOrder::MonthFirst);
    const bool ambiguous = orderOfTime(reading.days) != orderOfTime(monthFirst.days);
    if (daysSpanned(monthFirst.days) < daysSpanned(reading.days)) reading = monthFirst;
    reading.ambiguous = ambiguous;
    return reading;
}

} // namespace banditlab
