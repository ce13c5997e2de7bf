#pragma once

#include <cstddef>
#include <cstdint>

/// Input past any of these is refused.
namespace banditlab::limits {

inline constexpr std::size_t liveVariants = 1'000;
inline constexpr std::size_t analysedVariants = 5'000;
inline constexpr std::int64_t users = 10'000'000'000;
inline constexpr std::int64_t heldOutcomes = 100'000'000; ///< in a window, or pending at once
inline constexpr double smallestPrior = 0.01;
inline constexpr double largestPrior = 1'000'000;
inline constexpr std::size_t events = 100'000;
inline constexpr std::size_t cycles = 100;
inline constexpr std::int64_t runs = 10'000'000;
inline constexpr std::int64_t projectBytes = 256LL << 20;

} // namespace banditlab::limits
