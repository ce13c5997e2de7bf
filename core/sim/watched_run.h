#pragma once

#include "core/bandit/monitor.h"
#include "core/sim/run_block.h"
#include "core/sim/trace.h"
#include "core/sim/turn.h"

namespace banditlab {

/// All that can be shown of one run so far. It never changes, so any thread may read it.
struct RunView {
    std::shared_ptr<const Scenario> scenario;
    std::vector<Member> members;          ///< the variants that have joined, by id
    std::vector<VariantReading> readings; ///< theirs, removed ones included
    std::vector<double> steadyRates;      ///< their true rates, cycles aside
    Sample now;
    Trace trace;
    std::vector<Alert> alerts;
    std::optional<Stop> stop;
    bool finished = false;
    std::optional<Turn> turn; ///< the latest user's, if a run for the window was sent to just after them

    const std::string& nameOf(VariantId variant) const { return members[variant].spec.name; }
};

/// One run, with the monitor's alerts and, if wanted, a trace. A copy is a checkpoint.
class WatchedRun {
public:
    /// A run for the window has a trace, and can `adopt` edits.
    enum class For { Result, Window };

    WatchedRun(std::shared_ptr<const Scenario> scenario, std::int64_t run, For purpose);

    /// As RunBlock::advanceTo.
    void advanceTo(UserCount users);
    /// Advances no further than the next sample or check, which is always quick.
    void advanceTowards(UserCount users);
    void adopt(std::shared_ptr<const Scenario> scenario) { block_.adopt(std::move(scenario)); }

    const RunBlock& block() const { return block_; }
    UserCount position() const { return block_.position(); }
    RunView view() const;
    std::size_t bytes() const { return block_.bytes() + monitor_.bytes() + (trace_ ? trace_->bytes() : 0); }

private:
    RunBlock block_;
    Monitor monitor_;
    UserCount nextCheck_;
    std::optional<Trace> trace_;
    std::optional<Turn> turn_;
};

} // namespace banditlab
