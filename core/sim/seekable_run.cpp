#include "core/sim/seekable_run.h"

#include <algorithm>
#include <cmath>

namespace banditlab {
namespace {

constexpr std::size_t mostCheckpoints = 160;
constexpr std::size_t mostBytes = 256 << 20;

// How far apart checkpoints start out: a few milliseconds of replay, but never so close that copying a large
// window costs more than filling it.
UserCount stride(const WatchedRun& run) {
    constexpr UserCount shortest = 500;
    constexpr UserCount drawsInAFewMilliseconds = 131'072; // each of a whole group of lanes
    constexpr std::size_t bytesCopiedForAUser = 64;
    const auto groups = static_cast<UserCount>(paddedLanes(run.block().beliefs().live().size()) / laneGroup);
    const UserCount byTime = std::clamp(run.position() / 4, shortest, drawsInAFewMilliseconds / groups);
    return std::max(byTime, static_cast<UserCount>(run.block().bytes() / bytesCopiedForAUser));
}

// How wide a gap may be, relative to others, this far from the present. Edits fall within a million users of
// it, scrubbing should be even over ten million, and the distant past can wait.
double leeway(UserCount distance) {
    constexpr UserCount editedWithin = 1'000'000;
    constexpr UserCount scrubbedWithin = 10'000'000;
    const UserCount near = std::min(distance, editedWithin);
    const UserCount distant = std::max<UserCount>(0, distance - scrubbedWithin);
    return std::sqrt(static_cast<double>(1 + near + distant));
}

} // namespace

SeekableRun::SeekableRun(const std::shared_ptr<const Scenario>& scenario)
    : scenario_(scenario),
      run_(scenario, scenario->run, WatchedRun::For::Window),
      checkpoints_{{0, run_}},
      nextCheckpoint_(stride(run_)) {}

void SeekableRun::setScenario(const std::shared_ptr<const Scenario>& scenario) {
    // A checkpoint has had the events at its own position, unless the run ended there; so one at the
    // difference, or at an end that has moved, is stale too.
    const UserCount end =
        scenario->users == scenario_->users ? scenario->users + 1 : std::min(scenario->users, scenario_->users);
    const UserCount stale = std::min(firstDifference(*scenario_, *scenario).value_or(end), end);
    if (stale == 0) {
        *this = SeekableRun(scenario);
        return;
    }
    scenario_ = scenario;
    checkpoints_.erase(checkpoints_.lower_bound(stale), checkpoints_.end());
    if (run_.position() >= stale)
        restore(stale);
    else
        run_.adopt(scenario_);
}

void SeekableRun::restore(UserCount users) {
    run_ = std::prev(checkpoints_.upper_bound(users))->second;
    run_.adopt(scenario_);
    nextCheckpoint_ = run_.position() + stride(run_);
}

bool SeekableRun::seek(UserCount users, Deadline deadline) {
    if (run_.position() > users || std::prev(checkpoints_.upper_bound(users))->first > run_.position())
        restore(users);
    while (run_.position() < users && !run_.block().finished()) {
        run_.advanceTowards(users);
        if (run_.position() >= nextCheckpoint_) keepCheckpoint();
        if (std::chrono::steady_clock::now() >= deadline) break;
    }
    return run_.position() == users || run_.block().finished();
}

// When there are too many, the one that will be missed least goes.
void SeekableRun::keepCheckpoint() {
    const UserCount present = run_.position();
    checkpoints_.try_emplace(present, run_);
    nextCheckpoint_ = present + stride(run_);
    while (checkpoints_.size() > 2 &&
           (checkpoints_.size() > mostCheckpoints || checkpointBytes() > mostBytes)) {
        auto spare = checkpoints_.end();
        double leastMissed = HUGE_VAL;
        for (auto it = std::next(checkpoints_.begin()); std::next(it) != checkpoints_.end(); ++it) {
            const auto gap = static_cast<double>(std::next(it)->first - std::prev(it)->first);
            const double missed = gap / leeway(std::abs(it->first - present));
            if (missed >= leastMissed) continue;
            spare = it;
            leastMissed = missed;
        }
        checkpoints_.erase(spare);
    }
}

std::size_t SeekableRun::checkpointBytes() const {
    std::size_t total = 0;
    for (const auto& [position, checkpoint] : checkpoints_) total += checkpoint.bytes();
    return total;
}

} // namespace banditlab
