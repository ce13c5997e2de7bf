#pragma once

#include <string>

#include "core/sim/scenario.h"

// Short names for settings, changes and figures, shared by charts, controls and undo steps.
namespace banditlab {

/// A result in plain words: the point, then what backs it.
struct Headline {
    std::string title;
    std::string detail;
};

/// "70.1%", with more decimals for a rate near 0 or 1.
std::string rateText(double rate);
/// "68.7% – 72.6%", with enough decimals to tell the ends apart.
std::string intervalText(Interval interval);
/// With the decimals that the interval has.
std::string rateText(double rate, Interval interval);
/// With the decimals that suit the rate.
std::string lossText(double loss, double rate);
/// A variant's name inside a sentence: in quotes unless it is one word, and cut if it is very long.
std::string mention(const std::string& name);
std::string betaText(Beta beta);
/// "45 min", "2 hours" or "3 days".
std::string durationText(double minutes);

std::string describe(const Policy& policy);
std::string describe(const MemoryRule& memory);
std::string describe(Beta prior);
std::string describe(const Feedback& feedback);
std::string describe(const StopRule& rule);
std::string describe(const Cycles& cycles);
std::string describe(const Traffic& traffic);
/// A few words, such as "Add D".
std::string describe(const Change& change);
/// Completes "It stops when ...".
std::string describe(StopCondition condition, double threshold);

/// Says that the variants start with evidence, and what that does to a run; empty if none has any.
std::string headStartText(const Scenario& scenario);

/// Whether naming this change would give away something about the true rates.
bool revealsRates(const Change& change);

} // namespace banditlab
