#include "core/data/dates.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>

#include <QDate>
#include <QLocale>

#include "core/data/cell_values.h"

namespace banditlab {
namespace {

using Period = Dataset::Period;

constexpr int unknownYear = 2000; // a leap year, so that 29 February exists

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
};

Parts split(const std::string& key) {
    Parts parts;
    for (const QString& word : QString::fromStdString(folded(key)).split(' ', Qt::SkipEmptyParts)) {
        if (word.front().isDigit()) {
            parts.numbers << word.toInt();
            parts.digits << word.size();
        } else if (const auto month = monthNames().find(word); month != monthNames().end()) {
            parts.month = month->second; // the last, since a weekday before it may be spelt like a month
        }
        parts.week = parts.week || word == "w" || word == "week" || word == "kw";
    }
    return parts;
}

int fullYear(int year) {
    return year < 100 ? 2000 + year : year;
}

QDate withNamedMonth(const Parts& parts) {
    const QList<int>& n = parts.numbers;
    if (n.size() == 1) return n[0] > 31 ? QDate(n[0], parts.month, 1) : QDate(unknownYear, parts.month, n[0]);
    if (n.size() != 2) return {};
    return n[0] > 31 ? QDate(n[0], parts.month, n[1]) : QDate(fullYear(n[1]), parts.month, n[0]);
}

QDate toDate(const Parts& parts, DateOrder order) {
    const QList<int>& n = parts.numbers;
    if (parts.month != 0) return withNamedMonth(parts);
    if (n.size() == 1 && parts.digits[0] == 8) return {n[0] / 10'000, n[0] / 100 % 100, n[0] % 100};
    if (n.size() == 2 && parts.digits[0] == 4) {
        const QDate january(n[0], 1, 4); // always in ISO week 1
        return parts.week ? january.addDays(7 * (n[1] - 1) + 1 - january.dayOfWeek()) : QDate(n[0], n[1], 1);
    }
    if (n.size() == 3 && parts.digits[0] == 4) return {n[0], n[1], n[2]};
    if (n.size() != 2 && n.size() != 3) return {};
    const int year = n.size() == 3 ? fullYear(n[2]) : unknownYear;
    return order == DateOrder::DayFirst ? QDate(year, n[1], n[0]) : QDate(year, n[0], n[1]);
}

std::optional<Period> readDate(const std::string& key, DateOrder order) {
    const Parts parts = split(key);
    if (parts.month == 0 && parts.numbers.size() == 1 && parts.digits[0] <= 4) // "Day 3", or just 3
        return Period{key, parts.numbers[0] * (parts.week ? 7.0 : 1.0)};
    const QDate date = toDate(parts, order);
    if (!date.isValid()) return std::nullopt;
    return date.year() == unknownYear
               ? Period{QLocale::c().toString(date, "d MMM").toStdString(), periodOf(date).day}
               : periodOf(date);
}

// Dates with no year may run over New Year. The year then starts after the longest gap between them.
void carryOverNewYear(std::vector<Period>& days) {
    const auto first = static_cast<double>(QDate(unknownYear, 1, 1).toJulianDay());
    std::vector<double> sorted;
    for (const Period& period : days) {
        if (period.day < first || period.day >= first + 366) return;
        sorted.push_back(period.day);
    }
    std::ranges::sort(sorted);
    const auto gap =
        std::ranges::adjacent_find(sorted, [](double before, double after) { return after - before > 183; });
    for (Period& period : days)
        if (gap != sorted.end() && period.day <= *gap) period.day += 366;
}

DateReading readAll(std::span<const std::string> keys, DateOrder order) {
    DateReading reading{.order = order};
    for (const std::string& key : keys) {
        const auto day = readDate(key, order);
        if (!day) return {.unreadable = reading.days.size()};
        reading.days.push_back(*day);
    }
    carryOverNewYear(reading.days);
    return reading;
}

double span(const std::vector<Period>& days) {
    const auto [first, last] = std::ranges::minmax(days, {}, &Period::day);
    return last.day - first.day;
}

std::vector<std::size_t> orderOfTime(const std::vector<Period>& days) {
    std::vector<std::size_t> order(days.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return days[i].day; });
    return order;
}

// Spreadsheets count days, and logs count seconds or milliseconds. Those from 1973 to 2100 cannot be confused.
QDate fromCount(double number, bool from1904) {
    if (number >= 2.5e4 && number < 7.4e4)
        return QDate(1899, 12, 30).addDays(static_cast<qint64>(number) + (from1904 ? 1462 : 0));
    for (const double perSecond : {1.0, 1e3, 1e6})
        if (number >= 1e8 * perSecond && number < 4.1e9 * perSecond)
            return QDate(1970, 1, 1).addDays(static_cast<qint64>(number / perSecond / 86'400));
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

DateReading readDates(std::span<const std::string> keys, std::optional<DateOrder> order) {
    if (order || keys.empty()) return readAll(keys, order.value_or(DateOrder::DayFirst));
    DateReading dayFirst = readAll(keys, DateOrder::DayFirst);
    DateReading monthFirst = readAll(keys, DateOrder::MonthFirst);
    if (dayFirst.unreadable)
        return monthFirst.unreadable && monthFirst.unreadable < dayFirst.unreadable ? dayFirst : monthFirst;
    // Nobody writes the month first with points.
    if (monthFirst.unreadable || keys.front().find('.') != std::string::npos) return dayFirst;
    DateReading& likelier = span(monthFirst.days) < span(dayFirst.days) ? monthFirst : dayFirst;
    likelier.ambiguous = orderOfTime(dayFirst.days) != orderOfTime(monthFirst.days);
    return likelier;
}

Dataset::Period periodOf(QDate date) {
    return {QLocale::c().toString(date, "d MMM yyyy").toStdString(), static_cast<double>(date.toJulianDay())};
}

} // namespace banditlab
