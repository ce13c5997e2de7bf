#pragma once

#include <string>

namespace banditlab {

/// Throws InputError unless low <= value <= high. The remedy, if any, ends the message.
void requireRange(const std::string& place, double value, double low, double high,
                  const std::string& remedy = {});

/// Throws InputError unless the name is one line of visible text.
void requireName(const std::string& place, const std::string& name);

} // namespace banditlab
