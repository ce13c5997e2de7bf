#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/stats/lift.h"
#include "core/stats/standings.h"

// One look at a finished experiment.
namespace banditlab {

struct AnalysisOptions {
    Beta prior;
    std::optional<std::string> control; ///< else the variant called "control", else the first
    std::vector<double> split;          ///< planned weights, one for each variant; empty if not known
    double threshold = 0.95;            ///< the chance to be best that makes a winner
    Goal goal = Goal::Highest;

    bool operator==(const AnalysisOptions&) const = default;
};

struct VariantFigures {
    std::string name;
    Counts counts;
    Counts evidence; ///< what the figures rest on: the counts, unless they were adjusted
    Beta posterior;
    Interval interval;
    double probBest = 0;
    double expectedLoss = 0;
    std::optional<double> probBeatsControl; ///< none for the control
    std::optional<Lift> lift;               ///< none for the control
    std::optional<double> pValue;           ///< of "the same rate as the control"
};

struct SplitCheck {
    double pValue = 1;     ///< against the planned split, or an even one if none is given
    bool mismatch = false; ///< the planned split was not kept, which withholds the winner
    bool uneven = false;   ///< no split was given, and the traffic is not even
};

struct Analysis {
    AnalysisOptions options;
    std::vector<VariantFigures> variants;
    std::size_t control = 0;
    std::size_t leader = 0;
    bool tied = false;
    std::optional<std::size_t> leaderWithData;
    std::optional<std::size_t> winner;
    double valueRemaining = 0;
    double pValue = 1; ///< of "all rates are equal"
    SplitCheck split;

    bool leaderHasData() const { return hasEnoughData(variants[leader].evidence, options.goal); }
};

/// Against the planned weights, or an even split if there are none.
SplitCheck checkSplit(std::span<const Counts> counts, const std::vector<double>& planned);

/// With `adjusted`, every figure but the split check rests on those counts. Throws InputError for counts or
/// options that make no sense.
Analysis analyse(const std::vector<NamedCounts>& variants, const AnalysisOptions& options,
                 std::span<const Counts> adjusted = {}, const Progress& progress = {});

/// The leader, if it reaches the threshold and has enough data.
std::optional<std::size_t> winnerOf(const Standings& ranked, std::span<const Counts> evidence,
                                    const AnalysisOptions& options);

} // namespace banditlab
