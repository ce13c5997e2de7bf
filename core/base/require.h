#pragma once

#include <string>
#include <string_view>

#include "core/base/limits.h"

namespace banditlab {

/// Throws InputError unless low <= value <= high. The remedy, if any, ends the message.
void requireRange(const std::string& place, double value, double low, double high,
                  const std::string& remedy = {});

/// These too. A share is from 0 to 1.
void requireCount(const std::string& place, std::int64_t value, std::int64_t low,
                  std::int64_t high = limits::users);
void requireShare(const std::string& place, double value);
void requirePositive(const std::string& place, double value, double high);
void requireAtMost(const std::string& place, std::size_t count, std::size_t limit, std::string_view things);

/// Throws InputError unless the name is one line of visible text.
void requireName(const std::string& place, const std::string& name);

} // namespace banditlab
