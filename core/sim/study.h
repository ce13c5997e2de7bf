#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/sim/scenario.h"
#include "core/stats/running_mean.h"

// Many runs of one or more scenarios.
namespace banditlab {

/// Averages over runs, of the users that each run served.
struct StudyFigures {
    RunningMean regret;
    RunningMean conversions;
    RunningMean users;
    RunningMean stopped;
    std::vector<std::pair<std::string, RunningMean>> shares; ///< by variant id
};

/// A scenario less the first, run by run: on the first's users, to the shortest horizon, and with the leader
/// shipped after a stop. Otherwise stopping early would look like a gain.
struct StudyDifference {
    RunningMean regret;
    RunningMean conversions;
};

struct Study {
    std::vector<StudyFigures> figures;
    std::vector<StudyDifference> differences; ///< for each scenario after the first
};

struct StudyOptions {
    std::int64_t runs = 1'000;
    unsigned threads = 1;
    /// Called with the number of runs done, by one thread at a time.
    std::function<void(std::int64_t)> progress;
};

/// The scenarios must be validated. The result has the same bits for any number of threads.
Study runStudy(const std::vector<Scenario>& scenarios, const StudyOptions& options);

} // namespace banditlab
