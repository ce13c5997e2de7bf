#pragma once

#include <cstddef>
#include <vector>

#include <boost/align/aligned_allocator.hpp>

namespace banditlab {

/// The vector kernels work on whole groups of this many lanes.
inline constexpr std::size_t laneGroup = 16;

constexpr std::size_t paddedLanes(std::size_t count) {
    return (count + laneGroup - 1) / laneGroup * laneGroup;
}

/// A flat array for the vector kernels. Its size must be a whole number of groups.
template <class T>
using Lanes = std::vector<T, boost::alignment::aligned_allocator<T, 64>>;

/// Spare lanes are drawn too. With this shape they never hold up their neighbours.
inline constexpr double spareShape = 100'000;

} // namespace banditlab
