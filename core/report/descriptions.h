#pragma once

#include <string>

#include "core/numeric/interval.h"
#include "core/sim/scenario.h"

// Settings and changes in words, shared by charts, controls and undo steps.
namespace banditlab {

std::string betaText(Beta beta);
std::string describe(const Policy& policy);
std::string describe(const MemoryRule& memory);
std::string describe(Beta prior);
std::string describe(const Feedback& feedback);
std::string describe(const StopRule& rule);
std::string describe(const Cycles& cycles);
std::string describe(const Traffic& traffic);
/// A few words, such as "Add D".
std::string describe(const Change& change);
std::string describe(const ExperimentEvent& event);
/// Completes "It stops when ...".
std::string describe(StopCondition condition, double threshold);

/// Says that the variants start with evidence, and what that does to a run; empty if none has any.
std::string headStartText(const Scenario& scenario);

/// Whether naming this change would give away something about the true rates.
bool revealsRates(const Change& change);

// For a report's account of its method.
std::string priorText(Beta prior);
std::string settingsText(const Scenario& scenario);
std::string worldText(const Scenario& scenario, bool hideTrueRates);

} // namespace banditlab
