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
    for (std::size_t lane = 0, shape = 0; lane < lanes;
         ++lane, shape = shape + 1 < shapes.size() ? shape + 1 : 0)
        std::tie(alphas_[lane], betas_[lane]) = std::tie(shapes[shape].alpha, shapes[shape].beta);
    sampler_.draw(alphas_, betas_, 0, lanes);
    return std::span(sampler_.odds()).first(lanes);
}

std::optional<std::size_t> Challenger::drawPlainly(std::span<const Beta> posteriors, std::size_t leader) {
    for (std::size_t tries = 0; tries < plainTries;) {
        for (auto odds = sample(posteriors); odds.size() >= posteriors.size();
             odds = odds.subspan(posteriors.size()), ++tries) {
            const std::size_t best = std::ranges::max_element(odds.first(posteriors.size())) - odds.begin();
            if (best != leader) return best;
        }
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
    double top = -HUGE_VAL;
    for (const Beta& rival : posteriors) {
        const double shift = std::max(
            0.0, (ahead.alpha * rival.beta - rival.alpha * ahead.beta) / (rival.weight() + ahead.weight()));
        Tilt& next = tilts_.emplace_back(Tilt{{rival.alpha + shift, rival.beta - shift},
                                              {ahead.alpha - shift, ahead.beta + shift},
                                              shift,
                                              -HUGE_VAL});
        if (&rival != &posteriors[leader]) // for now, the logarithm of its own mass
            next.massSoFar = logBetaFunction(next.rival) - logBetaFunction(rival) +
                             logBetaFunction(next.leader) - leaderScale;
        top = std::max(top, next.massSoFar);
    }
    double mass = 0;
    for (Tilt& next : tilts_) next.massSoFar = mass += std::exp(next.massSoFar - top);
}

// Rejection sampling. A rival is proposed by the mass of its tilt, which bounds its chance to beat the leader.
// Its tilted draw is kept with the probability that undoes the tilt, and only if it beats all the others.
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
