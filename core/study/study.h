#pragma once

#include <string>
#include <vector>

#include "core/numeric/running_mean.h"
#include "core/study/blocks.h"
#include "core/study/run_curves.h"

// Many runs of one or more scenarios.
namespace banditlab {

/// Averages over runs.
struct StudyFigures {
    RunningMean regret;
    RunningMean conversions;
    RunningMean efficiency; ///< expected conversions, over those of always showing the best
    RunningMean users;
    RunningMean stopped;
    RunningMean pickedBest;    ///< the stop rule named a variant whose true rate was then the highest
    RunningMean pickedWrong;   ///< it named another
    RunningMean usersToDecide; ///< in the runs that named a winner
    RunningMean daysToDecide;
    std::vector<std::pair<std::string, RunningMean>> shares; ///< by variant id
};

/// A scenario less the first, run by run.
struct StudyDifference {
    RunningMean regret;
    RunningMean conversions;
    RunningMean wins; ///< it converted more users; a tie counts as half
};

struct Estimate {
    double mean = 0;
    double standardError = 0;
};

struct Study {
    /// Of the users that each run served. Empty if only a comparison was asked for.
    std::vector<StudyFigures> figures;
    /// On the first scenario's users, to the shortest horizon, with the leader shipped after a stop: otherwise
    /// stopping early would look like a gain. Empty for a single scenario, unless a comparison was asked for.
    std::vector<StudyFigures> compared;
    std::vector<StudyDifference> differences; ///< between those, for each scenario after the first
    std::vector<RunCurves> curves;            ///< of those, if a comparison was asked for
    bool sameRates = true;                    ///< whether all scenarios start with the same true rates

    std::int64_t runs() const { return (figures.empty() ? compared : figures).front().regret.count(); }
    /// The share of the first scenario's regret that this later one saves. None if the first has no regret.
    std::optional<Estimate> regretReduction(std::size_t scenario) const;
};

struct StudyOptions {
    RunRange runs;
    unsigned threads = 1;
    bool comparison = false; ///< only the compared figures are wanted, with their curves
    Progress progress;
    /// These are called in order of run, by one thread at a time.
    std::function<void(const Study& soFar)> afterBlock;
    std::function<void(std::int64_t run, std::size_t scenario, const RunResult& result)> afterRun;
};

/// The scenarios must be validated. The result has the same bits for any number of threads.
Study runStudy(const std::vector<Scenario>& scenarios, const StudyOptions& options);

/// With the seed of the first of `all`, and the length of the shortest.
Scenario onCommonGround(Scenario scenario, std::span<const Scenario> all);

} // namespace banditlab
