#pragma once

#include <vector>

#include "core/bandit/outcome.h"
#include "core/posterior/ranking.h"

namespace banditlab {

/// All that an experimenter can know about one variant.
struct VariantReading {
    VariantId id = 0;
    Counts seen;           ///< every outcome that has arrived, however old
    UserCount pending = 0; ///< outcomes on their way
    UserCount stuck = 0;   ///< outcomes that will never arrive
    Counts remembered;     ///< the evidence behind the posterior, any opening evidence included
    Beta posterior;

    double visitors() const { return seen.visitors + static_cast<double>(pending + stuck); }
    bool hasEnoughData() const { return banditlab::hasEnoughData(remembered.totals(), Metric()); }
    bool operator==(const VariantReading&) const = default;
};

/// The live variants of one experiment at one moment, by ascending id.
struct Reading {
    UserCount users = 0;
    std::vector<VariantReading> variants;

    std::vector<Beta> betas() const;
    std::vector<Posterior> posteriors() const;
    std::vector<Totals> remembered() const;
    /// The leader among the variants that have enough data, if any has, by its place.
    std::optional<std::size_t> leaderWithData() const;
    /// Null if that variant is not live.
    const VariantReading* find(VariantId id) const;
    bool operator==(const Reading&) const = default;
};

} // namespace banditlab
