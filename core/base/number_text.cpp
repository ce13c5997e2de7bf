#include "core/base/number_text.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace banditlab {

std::string grouped(double value, int decimals) {
    if (!(std::abs(value) < 1e15)) return fmt::format("{:.3g}", value);
    std::string text = fmt::format("{:.{}f}", std::abs(value), decimals);
    const bool zero = text.find_first_not_of("0.") == std::string::npos;
    for (auto end = std::min(text.find('.'), text.size()); end > 3; end -= 3) text.insert(end - 3, ",");
    return value < 0 && !zero ? "-" + text : text;
}

std::string plain(double value, int digits) {
    if (value == 0 || !std::isfinite(value)) return grouped(value);
    const int magnitude = static_cast<int>(std::floor(std::log10(std::abs(value))));
    if (magnitude < -10) return fmt::format("{:.{}g}", value, digits);
    const int decimals = std::max(0, digits - 1 - magnitude);
    std::string text = grouped(value, decimals);
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string compact(double value) {
    const double size = std::abs(value);
    if (size >= 1e9) return plain(value / 1e9, 10) + "B";
    if (size >= 1e6) return plain(value / 1e6, 10) + "M";
    if (size >= 1e3) return plain(value / 1e3, 10) + "k";
    return plain(value);
}

std::string counted(double value, std::string_view noun) {
    const std::string number = plain(value, 3);
    return fmt::format("{} {}{}", number, noun, number == "1" ? "" : "s");
}

std::string percent(double share, int decimals) {
    if (share == 0) return "0%";
    if (share == 1) return "100%";
    return chance(share, decimals);
}

std::string chance(double probability, int decimals) {
    const double step = std::pow(10.0, -decimals);
    const double value = 100 * probability;
    if (value < step * (1 - 1e-9)) return "<" + grouped(step, decimals) + "%";
    if (100 - value < step * (1 - 1e-9)) return ">" + grouped(100 - step, decimals) + "%";
    return grouped(value, decimals) + "%";
}

std::string signedPercent(double change, int decimals) {
    const double size = std::abs(change);
    // A fall that rounds to all of it would say that nothing is left.
    if (change < -0.5 && change >= -1) return "-" + grouped(std::min(100 * size, 99.9), 1) + "%";
    const std::string number = grouped(100 * change, size >= 10 ? 0 : decimals);
    return (change > 0 && number != grouped(0, decimals) ? "+" : "") + number + "%";
}

std::string points(double difference, int decimals) {
    const double step = std::pow(10.0, -decimals);
    if (100 * difference < step) return "<" + grouped(step, decimals) + " pt";
    return grouped(100 * difference, decimals) + " pt";
}

int percentDecimals(double gap) {
    return static_cast<int>(std::clamp(std::ceil(-std::log10(100 * gap) - 1e-9), 1.0, 10.0));
}

int decimalsToShow(double size) {
    constexpr double most = 10;
    return static_cast<int>(std::clamp(std::ceil(-std::log10(size)), 0.0, most));
}

} // namespace banditlab
