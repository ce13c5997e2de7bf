#pragma once

#include <optional>
#include <span>

#include "core/posterior/beta.h"
#include "core/random/beta_sampler.h"

namespace banditlab {

/// Draws Thompson's choice given that it is not the leader, in bounded time however far ahead the leader is.
class Challenger {
public:
    explicit Challenger(Stream stream) : stream_(stream) {}

    /// An index into two or more posteriors, never `leader`.
    std::size_t draw(std::span<const Beta> posteriors, std::size_t leader);

private:
    /// A rival's and the leader's posteriors, moved towards each other until their means meet. That multiplies
    /// their joint density by (rival's odds / leader's odds)^shift, and divides it by a mass that is at least
    /// the rival's chance to beat the leader.
    struct Tilt {
        Beta rival;
        Beta leader;
        double shift = 0;
        double massSoFar = 0; ///< of the rivals up to this one, on a common scale
    };

    void tilt(std::span<const Beta> posteriors, std::size_t leader);
    std::optional<std::size_t> drawPlainly(std::span<const Beta> posteriors, std::size_t leader);
    /// Draws from each of the shapes, as many times over as fits in whole groups of lanes, and returns the
    /// odds.
    std::span<const double> sample(std::span<const Beta> shapes);
    std::size_t drawTilted(std::span<const Beta> posteriors, std::size_t leader);
    double uniform() { return stream_.uniform(uniformsUsed_++); }

    Stream stream_;
    std::uint64_t uniformsUsed_ = 0;
    BetaSampler sampler_;
    Lanes<double> alphas_;
    Lanes<double> betas_;
    // Between batches the beliefs stand still, so the last tilts often serve again.
    std::vector<Beta> tilted_;
    std::size_t tiltedLeader_ = 0;
    std::vector<Tilt> tilts_;
};

} // namespace banditlab
