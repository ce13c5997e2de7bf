#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "core/posterior/metric.h"

namespace banditlab {

/// What a reader of the results must be told about the counts behind them.
struct Provenance {
    std::string counted;              ///< such as: "Clicks" out of "Impressions"
    bool visitorsAreUsers = true;     ///< and not sessions or impressions, of which one person has many
    std::vector<std::string> filters; ///< each a condition that the rows met
    std::vector<std::string> removed; ///< variants that were in the data, and are not in the counts

    void noteRemoved(const std::string& variant, double visitors);
    bool operator==(const Provenance&) const = default;
};

/// A real experiment's totals of one metric, broken down by period and by segment where the data has them.
struct Dataset {
    using Index = std::uint32_t;
    static constexpr Index none = std::numeric_limits<Index>::max();

    struct Period {
        std::string label;
        double day = 0; ///< a date's Julian day; otherwise only differences mean anything

        bool operator==(const Period&) const = default;
    };
    struct Cell {
        Index variant = 0;
        Index period = none;
        Index segment = none;
        Totals totals;

        bool operator==(const Cell&) const = default;
    };

    Metric metric;
    std::vector<std::string> variants;
    std::vector<Period> periods; ///< in order of time
    std::vector<std::string> segments;
    std::vector<Cell> cells;
    std::string source;             ///< the files' names, if it was imported
    std::vector<std::string> notes; ///< how they were read, and what was left out
    Provenance provenance;

    static Dataset of(Metric metric, const std::vector<NamedTotals>& totals);
    static Dataset ofCounts(const std::vector<NamedCounts>& counts, Goal goal = Goal::Highest);
    std::vector<NamedTotals> totals() const;
    void removeVariant(std::size_t variant);
    bool hasBreakdown() const { return !periods.empty() || !segments.empty(); }
    bool operator==(const Dataset&) const = default;
};

std::vector<Totals> sumByVariant(std::span<const Dataset::Cell> cells, std::size_t variants);
/// One cell for each variant and period, with the segments added up.
std::vector<Dataset::Cell> sumOverSegments(std::span<const Dataset::Cell> cells);

} // namespace banditlab
