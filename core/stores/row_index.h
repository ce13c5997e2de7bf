#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

#include <QHash>

namespace banditlab {

/// Finds the rows that may hold a user, in eight bytes of memory each. An index on disk would rewrite a page in
/// a random place for every new user, which at ten million users is several times slower.
class RowIndex {
public:
    void add(std::int64_t test, std::string_view user, std::int64_t row) {
        const std::uint64_t hash = hashOf(test, user);
        buckets_[hash % bucketCount].push_back((hash & tagBits) | static_cast<std::uint64_t>(row));
        last_ = row;
    }

    /// Rows are added in order, so these are at the ends of their buckets.
    void forgetAfter(std::int64_t row) {
        if (last_ <= row) return;
        for (std::vector<std::uint64_t>& bucket : buckets_)
            while (!bucket.empty() && rowOf(bucket.back()) > row) bucket.pop_back();
        last_ = row;
    }

    void remove(std::int64_t test, std::string_view user, std::int64_t row) {
        std::erase_if(buckets_[hashOf(test, user) % bucketCount],
                      [row](std::uint64_t entry) { return rowOf(entry) == row; });
    }

    /// Whether `holds` is true of any such row. It must check, since some are another user's, or have gone.
    template <class Check>
    bool any(std::int64_t test, std::string_view user, Check holds) const {
        const std::uint64_t hash = hashOf(test, user);
        return std::ranges::any_of(buckets_[hash % bucketCount], [&](std::uint64_t entry) {
            return (entry & tagBits) == (hash & tagBits) && holds(rowOf(entry));
        });
    }

private:
    // The number of buckets is fixed, so that no request ever waits for the whole index to grow.
    static constexpr std::size_t bucketCount = 1 << 18;
    // An entry is the top of the user's hash, over the row's number.
    static constexpr int bitsOfRow = 44;
    static constexpr std::uint64_t tagBits = ~0ULL << bitsOfRow;

    static std::int64_t rowOf(std::uint64_t entry) { return static_cast<std::int64_t>(entry & ~tagBits); }
    std::uint64_t hashOf(std::int64_t test, std::string_view user) const {
        return qHashBits(user.data(), user.size(), seed_ + test);
    }

    std::int64_t last_ = 0;
    std::size_t seed_ = std::random_device()(); ///< so that nobody can pick IDs that share a bucket
    std::vector<std::vector<std::uint64_t>> buckets_{bucketCount};
};

} // namespace banditlab
