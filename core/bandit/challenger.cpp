#include "core/bandit/challenger.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/stats/logit_density.h"

namespace banditlab {
namespace {

constexpr int plainTries = 4;
constexpr int mostRounds = 2'000;
constexpr std::size_t pairsPerRound = laneGroup / 2;

// A rival's and the leader's posteriors, moved towards each other until their means meet. That multiplies
// their joint density by (rival's odds / leader's odds)^shift, and divides it by `exp(logMass)`.
struct Tilt {
    Beta rival;
    Beta leader;
    double shift = 0;
    double logMass = 0;
};

Tilt tiltTogether(Beta rival, Beta leader) {
    const double shift = std::max(
        0.0, (leader.alpha * rival.beta - rival.alpha * leader.beta) / (rival.weight() + leader.weight()));
    Tilt tilt{{rival.alpha + shift, rival.beta - shift}, {leader.alpha - shift, leader.beta + shift}, shift};
    tilt.logMass = logBetaFunction(tilt.rival) - logBetaFunction(rival) + logBetaFunction(tilt.leader) -
                   logBetaFunction(leader);
    return tilt;
}

std::size_t highest(std::span<const double> values) {
    return std::ranges::max_element(values) - values.begin();
}

} // namespace

std::span<const double> Challenger::sample(std::span<const Beta> shapes) {
    // Whole groups are drawn, so that no lane's progress depends on the vector width.
    const std::size_t lanes = paddedLanes(shapes.size());
    while (sampler_.size() < lanes) sampler_.addLane(stream_.child(sampler_.size()));
    alphas_.assign(lanes, spareShape);
    betas_.assign(lanes, spareShape);
    std::ranges::transform(shapes, alphas_.begin(), &Beta::alpha);
    std::ranges::transform(shapes, betas_.begin(), &Beta::beta);
    sampler_.draw(alphas_, betas_, 0, lanes);
    return std::span(sampler_.odds()).first(shapes.size());
}

std::size_t Challenger::draw(std::span<const Beta> posteriors, std::size_t leader) {
    if (posteriors.size() == 2) return 1 - leader;
    for (int tries = 0; tries < plainTries; ++tries)
        if (const std::size_t best = highest(sample(posteriors)); best != leader) return best;
    return drawTilted(posteriors, leader);
}

// Rejection sampling. A rival is proposed by the mass of its tilt, which bounds its chance to beat the leader.
// Its tilted draw is kept with the probability that undoes the tilt, and only if it beats all the others.
std::size_t Challenger::drawTilted(std::span<const Beta> posteriors, std::size_t leader) {
    std::vector<Tilt> tilts;
    tilts.reserve(posteriors.size());
    for (const Beta& rival : posteriors) tilts.push_back(tiltTogether(rival, posteriors[leader]));
    tilts[leader].logMass = -HUGE_VAL;
    const double top = std::ranges::max(tilts, {}, &Tilt::logMass).logMass;
    std::vector<double> cumulative(tilts.size());
    std::transform_inclusive_scan(tilts.begin(), tilts.end(), cumulative.begin(), std::plus{},
                                  [top](const Tilt& tilt) { return std::exp(tilt.logMass - top); });

    std::array<std::size_t, pairsPerRound> rivals{};
    std::array<Beta, 2 * pairsPerRound> shapes;
    std::array<double, 2 * pairsPerRound> odds{};
    for (int round = 0; round < mostRounds; ++round) {
        for (std::size_t i = 0; i < pairsPerRound; ++i) {
            rivals[i] =
                std::ranges::upper_bound(cumulative, uniform() * cumulative.back()) - cumulative.begin();
            shapes[2 * i] = tilts[rivals[i]].rival;
            shapes[2 * i + 1] = tilts[rivals[i]].leader;
        }
        std::ranges::copy(sample(shapes), odds.begin());
        for (std::size_t i = 0; i < pairsPerRound; ++i) {
            const double ratio = odds[2 * i + 1] / odds[2 * i];
            if (ratio >= 1 || uniform() >= std::pow(ratio, tilts[rivals[i]].shift)) continue;
            const std::span<const double> others = sample(posteriors);
            bool beaten = false;
            for (std::size_t other = 0; other < others.size(); ++other)
                beaten = beaten || (other != leader && other != rivals[i] && others[other] > odds[2 * i]);
            if (!beaten) return rivals[i];
        }
    }
    return rivals.front(); // the leader is hundreds of deviations ahead, and the bounds are all but exact
}

} // namespace banditlab
