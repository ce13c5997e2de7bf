#pragma once

#include <array>
#include <deque>
#include <optional>
#include <unordered_map>

#include "core/analysis/dataset.h"
#include "core/tables/rows.h"

// Counts on their way from rows to a Dataset. Memory grows with the distinct names, never with the rows.
namespace banditlab {

/// Numbers distinct texts in the order in which they first appear.
class Names {
public:
    Names() = default;
    Names(const Names&) = delete; // it points into itself
    Names& operator=(const Names&) = delete;

    /// Spellings that clean to the same name share a number.
    Dataset::Index numberOf(std::string_view text) {
        // Logs repeat a few names, which their ends nearly always tell apart more cheaply than a hash.
        auto& [recent, number] =
            recent_[text.empty() ? 0 : (text.front() + 7U * text.back() + text.size()) % recent_.size()];
        if (number == nullptr || text != recent) {
            if (!numbers_.contains(text)) add(text);
            const auto found = numbers_.find(text);
            recent = found->first;
            number = &found->second;
        }
        return *number;
    }
    const std::vector<std::string>& all() const { return names_; }

private:
    void add(std::string_view text);

    std::deque<std::string> spellings_; ///< what the keys point into
    std::unordered_map<std::string_view, Dataset::Index> numbers_;
    std::vector<std::string> names_;
    std::array<std::pair<std::string_view, const Dataset::Index*>, 64> recent_{};
};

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

    auto operator<=>(const CellKey&) const = default;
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
