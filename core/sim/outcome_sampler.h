#pragma once

#include <span>
#include <vector>

#include "core/bandit/outcome.h"
#include "core/random/stream.h"
#include "core/sim/true_rates.h"

namespace banditlab {

/// The simulated users of a block's runs, and the score that each run has made with them.
class OutcomeSampler {
public:
    /// A column for each figure and a row for each run, so that the compiler can vectorise the serving.
    struct Scores {
        std::vector<UserCount> conversions;
        std::vector<double> regret;
        std::vector<UserCount> shownBest;
    };
    using Kernel = void (*)(const Stream* streams, UserCount user, std::span<const VariantId> choices,
                            const double* rates, double best, UserCount* conversions, double* regret,
                            UserCount* shownBest, Outcome* outcomes);

    explicit OutcomeSampler(std::vector<Stream> runs);

    /// Shows this user of each run that run's choice.
    void serve(UserCount user, std::span<const VariantId> choices, const TrueRates& rates,
               std::span<Outcome> outcomes) {
        kernel_(streams_.data(), user, choices, rates.rates().data(), rates.best(), scores_.conversions.data(),
                scores_.regret.data(), scores_.shownBest.data(), outcomes.data());
    }
    const Scores& scores() const { return scores_; }

private:
    Kernel kernel_;
    std::vector<Stream> streams_;
    Scores scores_;
};

} // namespace banditlab
