#pragma once

#include <vector>

#include "core/bandit/outcome.h"
#include "core/posterior/beta.h"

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
    bool operator==(const VariantReading&) const = default;
};

/// The live variants of one experiment at one moment, by ascending id.
struct Reading {
    UserCount users = 0;
    std::vector<VariantReading> variants;

    std::vector<Beta> posteriors() const;
    std::vector<Counts> remembered() const;
    /// Null if that variant is not live.
    const VariantReading* find(VariantId id) const;
    bool operator==(const Reading&) const = default;
};

} // namespace banditlab
