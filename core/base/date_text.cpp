#include "core/base/date_text.h"

#include <cmath>

#include <QDate>
#include <QLocale>

namespace banditlab {

std::string dayLabel(double day) {
    return QLocale::c().toString(QDate::fromJulianDay(std::llround(day)), "d MMM yyyy").toStdString();
}

std::string portableLabel(const std::string& label, double day) {
    constexpr double furthestDate = 1e6; // any other day is the number of a period, such as week 3
    if (std::abs(day - julianDayOf1970) > furthestDate) return label;
    const QDate date = QDate::fromJulianDay(std::llround(day));
    return label.ends_with(' ' + std::to_string(date.year())) ? date.toString(Qt::ISODate).toStdString()
                                                              : label;
}

} // namespace banditlab
