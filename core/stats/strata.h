#pragma once

#include <span>
#include <vector>

#include "core/stats/dataset.h"

namespace banditlab {

/// Cells grouped by period and segment, so that variants can be compared like with like.
/// docs/methods.md explains the method.
class Strata {
public:
    Strata(std::span<const Dataset::Cell> cells, std::size_t variants);

    /// Whether the variants' shares of traffic differ between strata by more than chance.
    bool sharesMove() const;
    /// Whether the rate differs between strata by more than chance and the mix of variants explain.
    bool rateMoves() const;

    /// For each variant, the counts that a steady experiment would need to hold the same evidence. Where
    /// every stratum has the same shares, these are the plain sums.
    std::vector<Counts> adjustedCounts() const;

private:
    struct Entry {
        Dataset::Index variant;
        double events; ///< of the rarer outcome
        double visitors;
    };
    struct Stratum {
        std::vector<Entry> entries;
        double events = 0;
        double visitors = 0;
    };
    struct Fit {
        std::vector<double> rates;
        double overall = 0;
    };

    Fit fitRates(std::span<const Stratum> shared) const;
    std::vector<double> effectiveEvents(std::span<const Stratum> shared) const;

    std::vector<Stratum> strata_;
    std::vector<Entry> totals_; ///< by variant
    double visitors_ = 0;
    bool countsFailures_ = false;
};

} // namespace banditlab
