#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/dataset.h"
#include "core/analysis/judging.h"
#include "core/analysis/split_check.h"
#include "core/base/progress.h"
#include "core/numeric/interval.h"
#include "core/posterior/lift.h"
#include "core/posterior/ranking.h"

// One look at a finished experiment.
namespace banditlab {

struct AnalysisOptions {
    Beta prior;                         ///< for a rate
    std::optional<std::string> control; ///< else it is guessed from the names
    std::vector<double> split;          ///< planned weights, one for each variant; empty if not known
    double threshold = 0.95;            ///< the chance to be best that makes a winner
    bool anySplit = false; ///< with no planned weights: the traffic was not meant to be even either

    bool operator==(const AnalysisOptions&) const = default;
};

/// How a variant fares against some others.
struct Rank {
    double probBest = 0;
    double expectedLoss = 0;
};

struct VariantFigures {
    std::string name;
    Totals totals;
    Totals evidence; ///< what the figures rest on: the totals, unless they were adjusted
    Posterior posterior;
    Interval interval;
    Eligibility eligibility = Eligibility::Judged;
    Rank amongAll;
    std::optional<Rank> amongJudged;        ///< what people read; none unless it and another are judged
    std::optional<double> probBeatsControl; ///< none for the control
    std::optional<Lift> lift;               ///< none for the control
    std::optional<double> pValue;           ///< of "the same mean as the control"

    /// Its chance to be best as the verdict has it.
    double judgedChance() const { return amongJudged.value_or(Rank()).probBest; }
};

struct Analysis {
    Metric metric;
    AnalysisOptions options;
    std::vector<VariantFigures> variants;
    std::size_t control = 0;
    std::size_t leader = 0; ///< among the judged, if there are any
    bool tied = false;
    std::optional<std::size_t> leaderWithData;
    std::optional<std::size_t> winner;
    double valueRemaining = 0; ///< among the judged
    double valueRemainingAmongAll = 0;
    double pValue = 1; ///< of "all means are equal"
    SplitCheck split;

    /// Whether at least two variants are judged.
    bool hasComparison() const { return variants[leader].amongJudged.has_value(); }
    bool leaderHasData() const { return hasComparison() && hasEnoughData(variants[leader].evidence, metric); }
};

/// What an analysis learns from the data behind its totals.
struct AnalysisBasis {
    std::vector<Eligibility> eligibility; ///< if empty, it follows from the data
    std::vector<Totals> adjusted;         ///< if given, every figure but the split check rests on these
    bool couldBeEvenSplit = true;         ///< the visitors are users, and their shares are steady
};

/// Throws InputError for totals or options that make no sense.
Analysis analyse(const Dataset& data, const AnalysisOptions& options, const AnalysisBasis& basis = {},
                 const Progress& progress = {});

/// The leader, if it reaches the threshold and has enough data.
std::optional<std::size_t> winnerOf(std::span<const Totals> evidence, const Metric& metric,
                                    const AnalysisOptions& options);

} // namespace banditlab
