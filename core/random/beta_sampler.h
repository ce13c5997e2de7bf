#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/random/lanes.h"
#include "core/random/stream.h"

namespace banditlab {

/// Exact Beta draws, many at once, for shapes from 0.01 to 1e10.
///
/// Every lane has a generator of its own. Its draws depend on its seed and its shapes alone: not on its
/// neighbours, and not on the processor's vector width.
class BetaSampler {
public:
    BetaSampler();

    /// Adds a lane at the end.
    void addLane(Stream seed);
    std::size_t size() const { return size_; }

    /// Draws lanes [begin, end), and perhaps the rest of the last group. `begin` starts a group.
    void draw(const Lanes<double>& alpha, const Lanes<double>& beta, std::size_t begin, std::size_t end) {
        kernels_.draw(generators_.data(), alpha.data(), beta.data(), odds_.data(), begin, end);
    }

    /// The latest draws as odds, rate / (1 - rate), which stay apart near 0 and 1. Beyond e^400 and e^-400
    /// they are compressed, keeping their order.
    const Lanes<double>& odds() const { return odds_; }

    /// Reads the lanes as rows of winners.size() columns, and finds for each column which of the given rows
    /// drew highest.
    void findHighest(std::span<const std::uint32_t> rows, std::span<std::uint32_t> winners) const {
        kernels_.findHighest(odds_.data(), rows, winners);
    }

    /// The state of one group of lanes.
    struct alignas(64) Generators {
        std::array<std::array<std::uint32_t, laneGroup>, 4> words; ///< xoshiro128+
        /// The next proposal. It does not depend on the shapes, so it is made ahead, and a draw need not wait.
        std::array<float, laneGroup> zx, zy, slack;
    };

    /// Chosen once for the processor.
    struct Kernels {
        void (*draw)(Generators*, const double*, const double*, double*, std::size_t, std::size_t);
        void (*findHighest)(const double*, std::span<const std::uint32_t>, std::span<std::uint32_t>);
    };

private:
    Kernels kernels_;
    std::size_t size_ = 0;
    std::vector<Generators> generators_;
    Lanes<double> odds_;
};

} // namespace banditlab
