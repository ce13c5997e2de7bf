#include "core/bandit/challenger.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/numeric/log_gamma.h"

namespace banditlab {
namespace {

constexpr std::size_t plainTries = 8;
constexpr int mostRounds = 2'000;
constexpr std::size_t pairsPerRound = laneGroup / 2;

double logBetaFunction(Beta shape) {
    return logBeta(shape.alpha, shape.beta);
}

} // namespace

std::span<const double> Challenger::sample(std::span<const Beta> shapes) {
    // Whole groups are drawn, so that no lane's progress depends on the vector width.
    const std::size_t lanes = paddedLanes(shapes.size());
    while (sampler_.size() < lanes) sampler_.addLane(stream_.child(sampler_.size()));
    alphas_.resize(sampler_.size());
    betas_.resize(sampler_.size());
    std::size_t shape = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        alphas_[lane] = shapes[shape].alpha;
        betas_[lane] = shapes[shape].beta;
        if (++shape == shapes.size()) shape = 0;
    }
    sampler_.draw(alphas_, betas_, 0, lanes);
    return std::span(sampler_.odds()).first(lanes);
}

std::optional<std::size_t> Challenger::drawPlainly(std::span<const Beta> posteriors, std::size_t leader) {
    std::span<const double> odds; // drawn and not yet used
    for (std::size_t tries = 0; tries < plainTries || odds.size() >= posteriors.size(); ++tries) {
        if (odds.size() < posteriors.size()) odds = sample(posteriors);
        const std::size_t best = std::ranges::max_element(odds.first(posteriors.size())) - odds.begin();
        if (best != leader) return best;
        odds = odds.subspan(posteriors.size());
    }
    return std::nullopt;
}

std::size_t Challenger::draw(std::span<const Beta> posteriors, std::size_t leader) {
    const auto plain = drawPlainly(posteriors, leader);
    return plain ? *plain : drawTilted(posteriors, leader);
}

void Challenger::tilt(std::span<const Beta> posteriors, std::size_t leader) {
    if (leader == tiltedLeader_ && std::ranges::equal(posteriors, tilted_)) return;
    tilted_.assign(posteriors.begin(), posteriors.end());
    tiltedLeader_ = leader;
    tilts_.clear();
    const Beta ahead = posteriors[leader];
    const double leaderScale = logBetaFunction(ahead);
    std::vector<double> logMasses;
    for (const Beta& rival : posteriors) {
        const double shift = std::max(
            0.0, (ahead.alpha * rival.beta - rival.alpha * ahead.beta) / (rival.weight() + ahead.weight()));
        const Tilt& next = tilts_.emplace_back(Tilt{.rival = {rival.alpha + shift, rival.beta - shift},
                                                    .leader = {ahead.alpha - shift, ahead.beta + shift},
                                                    .shift = shift});
        const bool isLeader = &rival == &posteriors[leader];
        logMasses.push_back(isLeader ? -HUGE_VAL
                                     : logBetaFunction(next.rival) - logBetaFunction(rival) +
                                           logBetaFunction(next.leader) - leaderScale);
    }
    const double top = std::ranges::max(logMasses);
    double mass = 0;
    for (std::size_t i = 0; i < tilts_.size(); ++i) {
        mass += std::exp(logMasses[i] - top);
        tilts_[i].massSoFar = mass;
    }
}

// Rejection sampling from an exponential tilt. A rival is proposed by the mass of its tilt, which bounds its
// chance to beat the leader. Its tilted draw is kept with the probability that undoes the tilt, and only if it
// beats all the others.
std::size_t Challenger::drawTilted(std::span<const Beta> posteriors, std::size_t leader) {
    tilt(posteriors, leader);
    std::array<std::size_t, pairsPerRound> rivals{};
    std::array<Beta, 2 * pairsPerRound> shapes;
    std::array<double, 2 * pairsPerRound> odds{};
    for (int round = 0; round < mostRounds; ++round) {
        for (std::size_t i = 0; i < pairsPerRound; ++i) {
            rivals[i] =
                std::ranges::upper_bound(tilts_, uniform() * tilts_.back().massSoFar, {}, &Tilt::massSoFar) -
                tilts_.begin();
            shapes[2 * i] = tilts_[rivals[i]].rival;
            shapes[2 * i + 1] = tilts_[rivals[i]].leader;
        }
        std::ranges::copy(sample(shapes), odds.begin());
        for (std::size_t i = 0; i < pairsPerRound; ++i) {
            const double ratio = odds[2 * i + 1] / odds[2 * i];
            if (ratio >= 1 || uniform() >= std::pow(ratio, tilts_[rivals[i]].shift)) continue;
            const std::span<const double> others = sample(posteriors).first(posteriors.size());
            bool beaten = false;
            for (std::size_t other = 0; other < others.size(); ++other)
                beaten = beaten || (other != leader && other != rivals[i] && others[other] > odds[2 * i]);
            if (!beaten) return rivals[i];
        }
    }
    return rivals.front(); // the leader is hundreds of deviations ahead, and the bounds are all but exact
}

} // namespace banditlab
