#pragma once

#include <optional>

#include "core/analysis/adjustment.h"
#include "core/analysis/dataset.h"

// All that can be said about a dataset.
namespace banditlab {

/// The winner under each of the usual priors for a rate.
struct PriorCheck {
    std::optional<std::size_t> uniform;
    std::optional<std::size_t> jeffreys;
    std::optional<std::size_t> weak;

    bool agrees() const { return uniform == jeffreys && uniform == weak; }
};

struct SegmentResult {
    std::string name;
    std::vector<Totals> totals;        ///< by variant
    std::optional<std::size_t> leader; ///< among those shown in it; none if it has too little data
    double probBest = 0;               ///< the leader's
    /// Whether its leader beats the overall one by more than luck would in any of the segments.
    bool reversesLeader = false;
};

/// Dated data at one point in time. Long series have several periods to a point.
struct HistoryPoint {
    std::size_t period = 0;       ///< the last that it covers
    std::vector<Totals> totals;   ///< by variant, since the point before
    std::vector<double> probBest; ///< on all the data so far, by the verdict's method
};

struct Findings {
    Analysis analysis;
    Adjustment adjustment;
    std::optional<Analysis> pooled; ///< if the analysis is not
    PriorCheck priors;
    std::vector<SegmentResult> segments;
    std::vector<HistoryPoint> history;
};

/// Retired variants are not judged. Throws InputError, as `analyse` does.
Findings examine(const Dataset& data, const AnalysisOptions& options, const Progress& progress = {},
                 std::span<const std::size_t> retired = {});

} // namespace banditlab
