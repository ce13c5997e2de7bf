#pragma once

#include <span>

#include "core/stats/beta.h"

// Quick proofs that a threshold is out of reach, so that most checks of a stop rule need no integral.
// True is certain; false only means that no proof was found.
namespace banditlab {

/// Whether every chance to be best is below the threshold.
bool surelyNoneReaches(std::span<const Beta> posteriors, double probBest);

/// Whether every expected loss is above the threshold.
bool surelyAllLoseMore(std::span<const Beta> posteriors, double expectedLoss);

} // namespace banditlab
