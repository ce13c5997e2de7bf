#pragma once

#include <chrono>

#include "core/formats/json_node.h"
#include "core/sim/scenario.h"

namespace banditlab {

/// A test on real users: an experiment, and the terms on which outcomes count.
struct TestSpec {
    std::string name;
    ExperimentSpec experiment;
    double attributionMinutes = 60;
    /// Whether those who do not convert are reported too, so that each outcome can count as it arrives.
    bool reportsFailures = false;
    double retentionDays = 90;

    /// The variants and settings of a rehearsal as they stand at that user.
    static TestSpec rehearsedIn(const Scenario& scenario, UserCount user);

    std::chrono::milliseconds window() const;
    std::chrono::milliseconds retention() const;
};

/// Throws InputError with the path of the first fault.
TestSpec readTestSpec(const JsonNode& node);
Json writeTestSpec(const TestSpec& spec);

/// Throws InputError for settings that a simulation may explore, but that can only mislead with real users. It
/// is for new tests alone, since a stored one must go on opening.
void requireFitForRealUsers(const TestSpec& spec);

/// A variant with no rate, or just its name. It is not validated.
AddVariant readNewVariant(const JsonNode& node);

} // namespace banditlab
