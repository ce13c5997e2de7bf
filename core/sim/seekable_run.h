#pragma once

#include <chrono>
#include <map>

#include "core/sim/watched_run.h"

namespace banditlab {

/// The run of a scenario that can be edited, and moved to any user. Going back restores a checkpoint and
/// plays on from it, so the result is always that of a fresh run.
class SeekableRun {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    explicit SeekableRun(const std::shared_ptr<const Scenario>& scenario);

    /// Keeps all that the change leaves as it was. The position may fall back.
    void setScenario(const std::shared_ptr<const Scenario>& scenario);
    /// Moves to `users`, or to the run's end if that comes first. Returns false if the deadline came sooner;
    /// another call then carries on.
    bool seek(UserCount users, Deadline deadline = Deadline::max());

    const WatchedRun& run() const { return run_; }
    std::size_t checkpointBytes() const;

private:
    void restore(UserCount users);
    void keepCheckpoint();

    std::shared_ptr<const Scenario> scenario_;
    WatchedRun run_;
    std::map<UserCount, WatchedRun> checkpoints_; ///< by position; always one at 0
    UserCount nextCheckpoint_ = 0;
};

} // namespace banditlab
