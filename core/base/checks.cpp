#include "core/base/checks.h"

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

} // namespace banditlab
