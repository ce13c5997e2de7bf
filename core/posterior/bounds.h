#pragma once

#include <span>

#include "core/posterior/beta.h"

// Quick proofs that a threshold is out of reach, so that most checks of a stop rule need no integral.
// True is certain; false only means that no proof was found.
namespace banditlab {

/// Whether every chance to be best is below the threshold.
bool surelyNoneReaches(std::span<const Beta> posteriors, double probBest);

/// Whether the value remaining is above the threshold, whichever variant leads.
bool surelyMoreRemains(std::span<const Beta> posteriors, double valueRemaining);

/// Whether every expected loss is above the threshold.
bool surelyAllLoseMore(std::span<const Beta> posteriors, double expectedLoss);

} // namespace banditlab
