#pragma once

#include <optional>

#include "core/stats/analysis.h"
#include "core/stats/dataset.h"

// All that can be said about a dataset.
namespace banditlab {

/// Why the verdict compares like with like, or that it does not need to.
enum class Confounding {
    None,
    RateAndShares, ///< both the overall rate and the traffic shares move
    Shares         ///< the shares move, and the pooled winner does not hold up within periods
};

/// The winner under each of the usual priors.
struct PriorCheck {
    std::optional<std::size_t> uniform;
    std::optional<std::size_t> jeffreys;
    std::optional<std::size_t> weak;

    bool agrees() const { return uniform == jeffreys && uniform == weak; }
};

struct SegmentResult {
    std::string name;
    std::vector<Counts> counts;        ///< by variant
    std::optional<std::size_t> leader; ///< among those shown in it; none if it has too little data
    double probBest = 0;               ///< the leader's
};

/// Dated data at one point in time. Long series have several periods to a point.
struct Moment {
    std::size_t period = 0;       ///< the last that it covers
    std::vector<Counts> counts;   ///< by variant, since the point before
    std::vector<double> probBest; ///< on all the data so far, by the verdict's method
};

struct Findings {
    Analysis analysis;
    Confounding confounding = Confounding::None;
    std::optional<Analysis> pooled; ///< if the analysis is not
    bool neverTogether = false;     ///< each variant has a period to itself, so time cannot be allowed for
    PriorCheck priors;
    std::vector<SegmentResult> segments;
    std::vector<Moment> history;
};

/// Throws InputError, as `analyse` does.
Findings examine(const Dataset& data, const AnalysisOptions& options, const Progress& progress = {});

/// The counts that the verdict should rest on, if not the plain sums.
struct Adjustment {
    Confounding confounding = Confounding::None;
    std::vector<Counts> counts; ///< empty if there is none
};

Adjustment adjustmentFor(std::span<const Dataset::Cell> cells, std::size_t variants,
                         const AnalysisOptions& options);

} // namespace banditlab
