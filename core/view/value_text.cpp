#include "core/view/value_text.h"

#include <algorithm>
#include <cmath>

#include "core/base/number_text.h"

namespace banditlab {
namespace {

int decimalsFor(double rate) {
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
        return plain(value, 3);
    case Unit::Count:
    case Unit::None:
        break;
    }
    if (brief && value >= 1e5) {
        const double lastDigit = std::pow(10.0, std::floor(std::log10(value)) - 2);
        return compact(std::round(value / lastDigit) * lastDigit);
    }
    return std::abs(value) < 0.05 ? "0" : plain(value, value < 10 ? 2 : 3);
}

std::string rateText(double rate) {
    return percent(rate, decimalsFor(rate));
}

std::string rateText(double rate, Interval interval) {
    return chance(rate, percentDecimals(interval.width() / 5));
}

std::string intervalText(Interval interval) {
    return rateText(interval.low, interval) + " – " + rateText(interval.high, interval);
}

std::string lossText(double loss, double rate) {
    return points(loss, decimalsFor(rate) + 1);
}

} // namespace banditlab
