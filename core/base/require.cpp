#include "core/base/require.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/number_text.h"

namespace banditlab {

void requireRange(const std::string& place, double value, double low, double high, const std::string& remedy) {
    if (value >= low && value <= high) return;
    constexpr int digits = 12;
    throw InputError(place,
                     fmt::format("{} is out of range: it must be from {} to {}{}{}", plain(value, digits),
                                 plain(low, digits), plain(high, digits), remedy.empty() ? "" : ". ", remedy));
}

void requireName(const std::string& place, const std::string& name) {
    if (name.find_first_not_of(' ') == std::string::npos) throw InputError(place, "a name cannot be empty");
    if (std::ranges::any_of(name, [](unsigned char c) { return c < ' ' || c == 0x7f; }))
        throw InputError(place, "a name cannot hold line breaks or other control characters");
}

void requireCount(const std::string& place, std::int64_t value, std::int64_t low, std::int64_t high) {
    requireRange(place, static_cast<double>(value), static_cast<double>(low), static_cast<double>(high));
}

void requireShare(const std::string& place, double value) {
    requireRange(
        place, value, 0, 1,
        value > 1 && value <= 100 ? fmt::format("Write {}% as {}", plain(value), plain(value / 100, 8)) : "");
}

void requirePositive(const std::string& place, double value, double high) {
    if (!(value > 0)) throw InputError(place, plain(value) + " is out of range: it must be above 0");
    requireRange(place, value, 0, high);
}

void requireAtMost(const std::string& place, std::size_t count, std::size_t limit, std::string_view things) {
    if (count > limit)
        throw InputError(
            place, fmt::format("{} {} are past the limit of {}", grouped(static_cast<double>(count)), things,
                               grouped(static_cast<double>(limit))));
}

} // namespace banditlab
