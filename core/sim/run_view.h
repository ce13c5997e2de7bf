#pragma once

#include <memory>

#include "core/bandit/agent.h"
#include "core/sim/scenario.h"
#include "core/sim/served_user.h"
#include "core/sim/trace.h"

namespace banditlab {

/// All that can be shown of one run so far, simulated or real. It never changes, so any thread may read it.
struct RunView {
    ExperimentSpec experiment;            ///< as it now stands
    std::vector<Member> members;          ///< the variants that have joined, by id
    std::vector<VariantReading> readings; ///< theirs, removed ones included
    Sample now;
    Trace trace;
    std::vector<Alert> alerts;
    std::optional<Stop> stop; ///< by the rule that is in force

    // Only a real test has this.
    std::vector<ExperimentEvent> changes;

    // Only a simulation has these.
    std::shared_ptr<const Scenario> scenario;
    std::vector<double> steadyRates; ///< the members' true rates, cycles aside
    Feedback feedback;               ///< as it now stands
    bool finished = false;
    /// Only if a run for the window was sent to just after that user.
    std::optional<ServedUser> lastServed;

    /// What the agent knows of its first run.
    static RunView of(const Agent& agent, Sample now, Trace trace);

    const std::string& nameOf(VariantId variant) const { return members[variant].spec.name; }
    VariantId leader() const { return now.reading.variants[now.standings.leader].id; }
};

} // namespace banditlab
