#include "core/view/value_text.h"

#include <algorithm>
#include <cmath>

#include "core/base/number_text.h"

namespace banditlab {
namespace {

int rateDecimals(double rate) {
    return std::min(8, percentDecimals(std::min(rate, 1 - rate) / 10));
}

} // namespace

std::string valueText(double value, Unit unit, bool brief) {
    switch (unit) {
    case Unit::Share:
        return percent(value, brief ? 0 : 1);
    case Unit::Chance:
        return chance(value, brief ? 0 : 1);
    case Unit::Rate:
        return rateText(value);
    case Unit::Relative:
        return signedPercent(value, std::min(4, percentDecimals(std::abs(value))));
    case Unit::Days:
    case Unit::Amount:
        return plain(value, 3);
    case Unit::Count:
    case Unit::None:
        break;
    }
    constexpr double sixDigits = 1e5;
    if (brief && value >= sixDigits) {
        const double thirdDigit = std::pow(10.0, std::floor(std::log10(value)) - 2);
        return compact(std::round(value / thirdDigit) * thirdDigit);
    }
    if (std::abs(value) < 0.05) return "0";
    return plain(value, value < 10 ? 2 : 3);
}

std::string rateText(double rate) {
    return percent(rate, rateDecimals(rate));
}

std::string estimateText(double value, Interval interval, Unit unit) {
    const double lastDigit = interval.width() / 5;
    return unit == Unit::Rate ? chance(value, percentDecimals(lastDigit))
                              : grouped(value, decimalsToShow(lastDigit));
}

std::string intervalText(Interval interval, Unit unit) {
    // A dash between negative numbers would read as a sign.
    return estimateText(interval.low, interval, unit) + (interval.low < 0 ? " to " : " – ") +
           estimateText(interval.high, interval, unit);
}

std::string differenceText(double difference, double level, Unit unit) {
    if (unit == Unit::Rate) return points(difference, rateDecimals(level) + 1);
    const int decimals = decimalsToShow(std::max(std::abs(level) / 1'000, difference / 100));
    const double smallest = std::pow(10.0, -decimals);
    return difference < smallest ? "<" + grouped(smallest, decimals) : grouped(difference, decimals);
}

} // namespace banditlab
