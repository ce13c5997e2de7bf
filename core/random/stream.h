#pragma once

#include <cstddef>
#include <cstdint>

namespace banditlab {

/// Random numbers addressed by position (SplitMix64). A stream has no state, so what user t draws cannot
/// depend on who drew before, and a checkpoint has nothing to save.
class Stream {
public:
    explicit constexpr Stream(std::uint64_t seed) : key_(mix(seed)) {}

    /// An independent stream for each label.
    template <class Label>
    constexpr Stream child(Label label) const {
        return Stream(~bits(static_cast<std::uint64_t>(label)));
    }

    constexpr std::uint64_t bits(std::uint64_t position) const {
        return mix(key_ + (position + 1) * 0x9e3779b97f4a7c15);
    }

    /// From 0 up to, but not including, 1.
    constexpr double uniform(std::uint64_t position) const {
        return static_cast<double>(static_cast<std::int64_t>(bits(position) >> 11)) * 0x1p-53;
    }

    /// From 0 to count - 1.
    constexpr std::size_t index(std::uint64_t position, std::size_t count) const {
        return static_cast<std::size_t>(uniform(position) * static_cast<double>(count));
    }

private:
    static constexpr std::uint64_t mix(std::uint64_t x) {
        x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
        x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
        return x ^ (x >> 31);
    }

    std::uint64_t key_;
};

} // namespace banditlab
