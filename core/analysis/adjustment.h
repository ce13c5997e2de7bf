#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/late_conversions.h"

// Whether a verdict may rest on the plain totals, and if not, what it should rest on.
namespace banditlab {

/// Why the verdict compares like with like, or that it does not need to.
enum class Confounding {
    None,
    RateAndShares, ///< both the overall rate and the traffic shares move
    Shares         ///< the shares move, and the pooled result does not hold up within periods
};

/// Each variant's rate wanders from period to period by more than chance.
struct NoisyPeriods {
    double dispersion = 1; ///< the variance, over that of chance alone
    double freedom = 0;
    double weight = 1; ///< the part of the evidence that is left
};

struct Adjustment {
    Confounding confounding = Confounding::None;
    std::optional<LateConversions> late;
    std::optional<NoisyPeriods> noise;

    bool isNeeded() const { return confounding != Confounding::None || noise; }
    /// By variant: the totals that a steady, tidy experiment would need to hold the same evidence as the cells.
    std::vector<Totals> evidenceOf(std::span<const Dataset::Cell> cells, std::size_t variants) const;
};

/// The variants are all judged ones. Only a rate can have periods or segments.
Adjustment adjustmentFor(std::span<const Dataset::Cell> cells, std::size_t variants, const Metric& metric,
                         const AnalysisOptions& options, const Progress& progress = {});

bool sharesMoveOverTime(std::span<const Dataset::Cell> cells, std::size_t variants);

} // namespace banditlab
