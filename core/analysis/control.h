#pragma once

#include <span>

#include "core/posterior/beta.h"

namespace banditlab {

/// The variant whose name says that it is the control; else the one called A or 0; else the first.
std::size_t guessControl(std::span<const NamedCounts> variants);

} // namespace banditlab
