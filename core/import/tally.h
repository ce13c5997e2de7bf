#pragma once

#include <array>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/analysis/dataset.h"

// Counts on their way from rows to a Dataset. Memory grows with the distinct names, never with the rows.
namespace banditlab {

/// A sequence of rows: their sum, and whether they could be running totals.
struct Sequence {
    Counts sum;
    Counts first;
    Counts last;
    std::int64_t rows = 0;
    bool neverFalls = true;
    bool neverRises = true;

    static Sequence of(Counts row) { return {row, row, row, 1}; }
    void append(const Sequence& later);
    bool isMonotone() const { return neverFalls || neverRises; }
    /// Of a monotone sequence.
    Counts lowest() const { return neverFalls ? first : last; }
    Counts highest() const { return neverFalls ? last : first; }
};

struct CellKey {
    Dataset::Index variant = 0;
    Dataset::Index day = Dataset::none; ///< the number of a date's text, which is read only at the end
    Dataset::Index segment = Dataset::none;
    Dataset::Index file = 0; ///< until overlaps are settled

    /// `periods` has the period of each day, or is empty if the dates are not used.
    Dataset::Index periodIn(const std::vector<Dataset::Index>& periods) const {
        return periods.empty() || day == Dataset::none ? Dataset::none : periods[day];
    }

    auto operator<=>(const CellKey&) const = default;
    /// Each factor is a prime above the limit of the field before it, so that keys seldom collide.
    struct Hash {
        std::size_t operator()(const CellKey& key) const {
            return key.variant +
                   5'003 * (key.day + std::size_t{1'000'003} * (key.segment + std::size_t{1'009} * key.file));
        }
    };
};

struct Tally {
    using Sequences = std::unordered_map<CellKey, Sequence, CellKey::Hash>;

    Sequences cells;
    Sequences series; ///< for each variant and segment, whatever the day; empty if rows are single visitors
};

/// A row's counts with each decimal mark. They differ only for a cell such as 1,234.
struct RowCounts {
    Counts point;
    Counts comma;
};

/// Both readings of a table, until all of it has been seen. The second starts only when it first differs.
class Tallies {
public:
    enum class Place { Last, First };

    void addVisitor(CellKey key, bool converted);
    void add(CellKey key, const RowCounts& counts, Place place = Place::Last);

    bool differ() const { return comma_.has_value(); }
    const Tally& with(char decimalMark) const { return decimalMark == ',' && comma_ ? *comma_ : point_; }

private:
    Tally point_;
    std::optional<Tally> comma_;
    std::array<Tally::Sequences::value_type*, 64> recent_{}; ///< cells of point_, by hash
};

} // namespace banditlab
