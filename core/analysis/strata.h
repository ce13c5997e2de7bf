#pragma once

#include <span>
#include <vector>

#include "core/analysis/dataset.h"

namespace banditlab {

/// A rate's cells grouped by period and segment, so that variants can be compared like with like. The model is
/// Poisson regression on stratum and variant, fitted by iterative proportional fitting (Deming and Stephan).
/// Its variances are those of the Cochran-Mantel-Haenszel test. docs/methods.md has more.
class Strata {
public:
    struct Fit {
        std::vector<double> rates; ///< each variant's rate of conversion, had all met the same strata
        double deviance = 0;       ///< twice the log-likelihood that the model gives up
    };
    /// Pearson's statistic, and its degrees of freedom.
    struct Misfit {
        double statistic = 0;
        double freedom = 0;
    };

    Strata(std::span<const Dataset::Cell> cells, std::size_t variants);

    /// The same conversions, put down to visitors of earlier periods too: each period's exposure is `lag` times
    /// the last one's, plus the rest times its own visitors.
    Strata lagged(double lag) const;

    /// Whether the variants' shares of traffic differ between strata by more than chance.
    bool sharesMove() const;
    /// Whether the rate differs between strata by more than chance and the mix of variants explain.
    bool rateMoves() const;

    Fit fit() const;
    /// How far each variant's periods stray from the fit. Segments are added up first, since a variant that
    /// suits one segment better is not noisy.
    Misfit misfitOfPeriods() const;
    /// For each variant, the totals that a steady experiment would need to hold the same evidence. Where
    /// every stratum has the same shares, these are the plain sums.
    std::vector<Totals> adjustedTotals() const;

private:
    struct Entry {
        Dataset::Index variant;
        double events; ///< the rarer outcome; in lagged strata, always conversions
        double visitors;
    };
    struct Stratum {
        Dataset::Index period;
        Dataset::Index segment;
        std::vector<Entry> entries;
        double events = 0;
        double visitors = 0;

        /// The rate of events that, times each variant's ratio, gives the stratum's own events.
        double level(const std::vector<double>& ratios) const;
    };

    Strata() = default;
    void add(Stratum stratum);
    std::vector<double> fitRatios() const;
    std::vector<double> effectiveEvents() const;

    std::vector<Stratum> strata_;     ///< by segment, and within each in order of time
    std::vector<std::size_t> shared_; ///< the places of those that compare variants: two or more, and an event
    std::vector<Entry> totals_;       ///< by variant
    double visitors_ = 0;
    Totals sharedEvents_; ///< among the visitors of every stratum with two variants or more
    bool countsFailures_ = false;
};

} // namespace banditlab
