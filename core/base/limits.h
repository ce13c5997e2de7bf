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
inline constexpr double days = 1e6;
inline constexpr double weight = 1e12; ///< of a variant in a split, or of a weekday
inline constexpr std::size_t cycles = 100;
inline constexpr std::int64_t runs = 10'000'000;
inline constexpr std::size_t cellBytes = 1 << 20;
inline constexpr std::size_t rowBytes = 32 << 20;
inline constexpr std::size_t columns = 20'000;
inline constexpr std::int64_t workbookBytes = 2LL << 30; ///< unpacked
inline constexpr std::size_t periods = 20'000;
inline constexpr std::size_t segments = 1'000;
inline constexpr std::size_t cells = 1'000'000; ///< combinations of variant, period and segment
inline constexpr std::size_t requestBytes = 1 << 20;
inline constexpr int pictureSide = 12'000; ///< in pixels
inline constexpr std::int64_t projectBytes = 256LL << 20;

} // namespace banditlab::limits
