#pragma once

#include <functional>
#include <random>

#include "core/analysis/findings.h"

// Made-up daily counts, whose truth is known.
namespace banditlab {

struct MadeUpExperiment {
    /// Time runs from 0 to 1.
    using Course = std::function<double(Dataset::Index variant, double time)>;
    static constexpr Dataset::Index days = 14;

    Dataset::Index variants = 2;
    Course rate;
    Course visitors;
    double noise = 0;              ///< the spread of the log of each variant's rate, from day to day
    std::vector<double> delays{1}; ///< the shares of conversions dated 0, 1, 2... days after the visit

    Dataset draw(std::mt19937_64& random) const;
};

/// Shares of many experiments.
struct Wins {
    double pooled = 0;      ///< with a winner by plain totals
    double verdict = 0;     ///< with a winner
    double lastVariant = 0; ///< won by the last variant
};

Wins shareOfWins(const MadeUpExperiment& experiment, int trials);

/// The findings' notes, end to end.
std::string allNotes(const Dataset& data, const AnalysisOptions& options = {});

} // namespace banditlab
