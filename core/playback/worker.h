#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "core/playback/player.h"

namespace banditlab {

/// Runs a Player on a thread of its own. Commands go in, snapshots come out, and neither side waits for the
/// other.
class Worker {
public:
    /// `onSnapshot` is called on the worker's thread for a new snapshot, unless one is still waiting to be
    /// taken.
    explicit Worker(std::function<void()> onSnapshot);

    /// Returns the command's revision: a snapshot with that revision or a later one reflects it.
    std::uint64_t send(Command command);
    /// The latest snapshot, or null if it has been taken already.
    std::shared_ptr<const Snapshot> take();

private:
    void work(const std::stop_token& stop);
    void publish(Snapshot snapshot);

    std::function<void()> onSnapshot_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::vector<Command> commands_;
    std::uint64_t sent_ = 0;
    std::shared_ptr<const Snapshot> latest_;
    std::jthread thread_; ///< last, so that it is joined before the rest is destroyed
};

} // namespace banditlab
