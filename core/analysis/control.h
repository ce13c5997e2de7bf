#pragma once

#include <span>
#include <string>

namespace banditlab {

/// The variant whose name says that it is the control; else the one called A or 0; else the first.
std::size_t guessControl(std::span<const std::string> variants);

} // namespace banditlab
