#pragma once

#include "core/sim/run_block.h"
#include "core/sim/run_view.h"
#include "core/sim/served_user.h"

namespace banditlab {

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
    /// The latest user's, if a run for the window was sent to just after them.
    const std::optional<ServedUser>& lastServed() const { return lastServed_; }
    RunView view() const;
    std::size_t bytes() const {
        return block_.bytes() + block_.agent().monitor().bytes() + (trace_ ? trace_->bytes() : 0);
    }

private:
    Sample sample() const;

    RunBlock block_;
    std::optional<Trace> trace_;
    std::optional<ServedUser> lastServed_;
};

} // namespace banditlab
