#pragma once

#include <functional>
#include <vector>

#include "core/numeric/running_mean.h"
#include "core/sim/run_block.h"

namespace banditlab {

/// How one run went, at each of a study's milestones.
struct RunCurve {
    std::vector<float> regret;
    std::vector<float> bestShare; ///< of the users since the milestone before
    std::vector<float> shares;    ///< of all users so far: a row of variants for each milestone
};

/// How the runs of a study went over time, and where each ended. Only the first 2,000 curves are
/// kept, which is enough for a band.
class RunCurves {
public:
    /// Shares are followed for this many variants at most.
    static constexpr std::size_t mostVariants = 12;

    /// The middle 90% of runs.
    struct Band {
        double low = 0;
        double high = 0;
    };
    struct End {
        float regret = 0;
        float usersToDecide = 0; ///< 0 if it named no winner
    };

    explicit RunCurves(const Scenario& scenario);

    /// Runs the block to its end, and returns each run's curve.
    std::vector<RunCurve> follow(RunBlock& block, const std::function<void(UserCount)>& advanceTo) const;
    void add(const RunCurve& curve, const RunResult& result);

    /// Closer together at the start, where things change fast.
    const std::vector<UserCount>& milestones() const { return milestones_; }
    std::size_t variants() const { return variants_; }
    const RunningMean& regret(std::size_t milestone) const { return regret_[milestone]; }
    const RunningMean& bestShare(std::size_t milestone) const { return bestShare_[milestone]; }
    Band regretBand(std::size_t milestone) const;
    Band shareBand(std::size_t milestone, VariantId variant) const;
    const std::vector<End>& ends() const { return ends_; } ///< by run

private:
    template <class Figure>
    Band band(Figure figure) const;

    std::vector<UserCount> milestones_;
    std::size_t variants_;
    std::vector<RunningMean> regret_;
    std::vector<RunningMean> bestShare_;
    std::vector<std::shared_ptr<const RunCurve>> kept_;
    std::vector<End> ends_;
};

} // namespace banditlab
