#pragma once

#include <span>

#include "core/random/beta_sampler.h"
#include "core/stats/beta.h"

namespace banditlab {

/// Draws Thompson's choice given that it is not the leader, in bounded time however far ahead the leader is.
class Challenger {
public:
    explicit Challenger(Stream stream) : stream_(stream) {}

    /// An index into two or more posteriors, never `leader`.
    std::size_t draw(std::span<const Beta> posteriors, std::size_t leader);

private:
    /// Draws from each of the shapes, and returns the odds.
    std::span<const double> sample(std::span<const Beta> shapes);
    std::size_t drawTilted(std::span<const Beta> posteriors, std::size_t leader);
    double uniform() { return stream_.uniform(uniformsUsed_++); }

    Stream stream_;
    std::uint64_t uniformsUsed_ = 0;
    BetaSampler sampler_;
    Lanes<double> alphas_;
    Lanes<double> betas_;
};

} // namespace banditlab
