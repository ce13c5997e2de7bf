#include "core/bandit/chooser.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/base/overloaded.h"
#include "core/posterior/ranking.h"

namespace banditlab {
namespace {

// Saved runs replay through these numbers: add to the end only.
enum class Purpose { Draws, Coin, Pick, Floor, Challenger };

constexpr double leaderShare = 0.5; // Russo's beta, for top-two sampling

auto greedyScore(const Evidence& evidence) {
    return [&evidence](std::size_t cell) { return evidence.posterior(cell).mean(); };
}

auto ucbScore(const Evidence& evidence, UserCount user) {
    return [&evidence, doubt = 2 * std::log(static_cast<double>(user + 1))](std::size_t cell) {
        const Counts seen = evidence.remembered(cell);
        return seen.visitors > 0 ? seen.rate() + std::sqrt(doubt / seen.visitors) : HUGE_VAL;
    };
}

/// For each live variant, 1 if it has the highest score.
template <class Score>
std::vector<double> highestOf(const Beliefs& beliefs, Score score) {
    std::vector<double> scores;
    for (const VariantId variant : beliefs.live()) scores.push_back(score(beliefs.evidence().cell(variant, 0)));
    const double top = std::ranges::max(scores);
    for (double& value : scores) value = value == top ? 1 : 0;
    return scores;
}

// Half of each variant's chance to be best goes to the others, in proportion to theirs.
std::vector<double> withChallengers(const std::vector<double>& best) {
    std::vector<double> weights = best;
    for (std::size_t first = 0; first < best.size(); ++first) {
        // Summed afresh, and never as 1 less the leader's, which rounding would turn to nonsense.
        constexpr double neverZero = 1e-300;
        double rest = 0;
        for (std::size_t i = 0; i < best.size(); ++i)
            if (i != first) rest += best[i] + neverZero;
        for (std::size_t i = 0; i < best.size(); ++i)
            if (i != first) weights[i] += best[first] * (best[i] + neverZero) / rest;
    }
    return weights;
}

} // namespace

Chooser::Chooser(const std::vector<Stream>& runs) {
    for (const Stream& run : runs) {
        streams_.push_back({run.child(Purpose::Draws), run.child(Purpose::Coin), run.child(Purpose::Pick),
                            run.child(Purpose::Floor)});
        challengers_.emplace_back(run.child(Purpose::Challenger));
    }
}

void Chooser::configure(const Policy& policy, const Beliefs& beliefs, std::span<const Member> members) {
    const std::size_t runs = streams_.size();
    while (sampler_.size() < beliefs.evidence().cells())
        sampler_.addLane(streams_[sampler_.size() % runs].draws.child(sampler_.size() / runs));
    liveLanes_.clear();
    for (const VariantId variant : beliefs.live()) {
        const std::size_t begin = variant * runs / laneGroup * laneGroup;
        if (liveLanes_.empty() || begin > paddedLanes(liveLanes_.back().end)) liveLanes_.push_back({begin, 0});
        liveLanes_.back().end = (variant + 1) * runs;
    }

    rule_ = policy.rule;
    const auto count = static_cast<double>(beliefs.live().size());
    exploreShare_ = std::min(1.0, count * policy.minShare);
    if (const auto* greedy = std::get_if<EpsilonGreedy>(&rule_))
        exploreShare_ += (1 - exploreShare_) * greedy->epsilon;

    shares_.clear();
    owed_.resize(members.size());
    if (const auto* fixed = std::get_if<FixedSplit>(&rule_)) {
        std::vector<std::string_view> live;
        for (const VariantId variant : beliefs.live()) live.emplace_back(members[variant].spec.name);
        if (!fixed->weights.empty()) shares_ = fixed->weightsOf(live);
        const double total = std::accumulate(shares_.begin(), shares_.end(), 0.0);
        if (total == 0) shares_.clear();
        // A fixed split leaves nothing to chance, so its floor goes into the shares.
        for (double& share : shares_) share = (1 - exploreShare_) * share / total + exploreShare_ / count;
        exploreShare_ = 0;
    }
}

void Chooser::thompson(const Beliefs& beliefs, std::span<VariantId> choices) {
    const Evidence& evidence = beliefs.evidence();
    for (const auto [begin, end] : liveLanes_) sampler_.draw(evidence.alphas(), evidence.betas(), begin, end);
    sampler_.findHighest(beliefs.live(), choices);
}

void Chooser::topTwo(const Beliefs& beliefs, UserCount user, std::span<VariantId> choices,
                     std::span<const std::uint8_t> decided) {
    thompson(beliefs, choices);
    const std::vector<VariantId>& live = beliefs.live();
    if (live.size() < 2) return;
    if (live.size() == 2) {
        for (std::size_t run = 0; run < choices.size(); ++run) {
            const bool firstLeads = choices[run] == live[0];
            const bool keepsLeader = streams_[run].coin.uniform(user) < leaderShare;
            choices[run] = live[firstLeads == keepsLeader ? 0 : 1];
        }
        return;
    }
    std::vector<Beta> posteriors(live.size());
    for (std::size_t run = 0; run < choices.size(); ++run) {
        const bool keepsLeader = streams_[run].coin.uniform(user) < leaderShare;
        if (keepsLeader || (!decided.empty() && decided[run] != 0)) continue;
        std::ranges::transform(live, posteriors.begin(),
                               [&, &evidence = beliefs.evidence()](VariantId variant) {
                                   return evidence.posterior(evidence.cell(variant, run));
                               });
        const std::size_t leader = std::ranges::lower_bound(live, choices[run]) - live.begin();
        choices[run] = live[challengers_[run].draw(posteriors, leader)];
    }
}

// Smooth weighted round robin: the variant furthest behind its share is next.
VariantId Chooser::nextInTurn(std::span<const VariantId> live, UserCount user) {
    if (shares_.empty()) return live[user % live.size()];
    std::optional<VariantId> due;
    for (std::size_t i = 0; i < live.size(); ++i) {
        owed_[live[i]] += shares_[i];
        if (shares_[i] > 0 && (!due || owed_[live[i]] > owed_[*due])) due = live[i];
    }
    owed_[*due] -= 1;
    return *due;
}

template <class Score>
void Chooser::highestScore(const Beliefs& beliefs, UserCount user, std::span<VariantId> choices,
                           Score score) const {
    for (std::size_t run = 0; run < choices.size(); ++run) {
        double top = -HUGE_VAL;
        std::size_t ties = 0;
        for (const VariantId variant : beliefs.live()) {
            const double value = score(beliefs.evidence().cell(variant, run));
            if (value < top) continue;
            ties = value > top ? 1 : ties + 1;
            top = value;
            // The nth of equals takes over one time in n, which leaves each equally likely.
            if (ties == 1 || streams_[run].coin.child(user).index(variant, ties) == 0) choices[run] = variant;
        }
    }
}

void Chooser::explore(std::span<const VariantId> live, UserCount user, std::span<VariantId> choices) const {
    for (std::size_t run = 0; run < choices.size(); ++run)
        if (streams_[run].floor.uniform(user) < exploreShare_)
            choices[run] = live[streams_[run].pick.index(user, live.size())];
}

void Chooser::choose(const Beliefs& beliefs, UserCount user, std::span<VariantId> choices,
                     std::span<const std::uint8_t> decided) {
    std::visit(
        Overloaded{
            [&](const Thompson&) { thompson(beliefs, choices); },
            [&](const TopTwo&) { topTwo(beliefs, user, choices, decided); },
            [&](const FixedSplit&) { std::ranges::fill(choices, nextInTurn(beliefs.live(), user)); },
            [&](const EpsilonGreedy&) {
                highestScore(beliefs, user, choices, greedyScore(beliefs.evidence()));
            },
            [&](const Ucb1&) { highestScore(beliefs, user, choices, ucbScore(beliefs.evidence(), user)); }},
        rule_);
    if (exploreShare_ > 0) explore(beliefs.live(), user, choices);
}

std::vector<double> Chooser::chances(const Beliefs& beliefs, UserCount user) const {
    const std::vector<VariantId>& live = beliefs.live();
    const auto best = [&] { return standings(beliefs.read(0, user).posteriors()).probBest; };
    const std::vector<double> weights = std::visit(
        Overloaded{[&](const Thompson&) { return best(); },
                   [&](const TopTwo&) { return withChallengers(best()); },
                   [&](const FixedSplit&) { return shares_.empty() ? std::vector(live.size(), 1.0) : shares_; },
                   [&](const EpsilonGreedy&) { return highestOf(beliefs, greedyScore(beliefs.evidence())); },
                   [&](const Ucb1&) { return highestOf(beliefs, ucbScore(beliefs.evidence(), user)); }},
        rule_);
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    std::vector<double> byId(beliefs.variantCount());
    for (std::size_t i = 0; i < live.size(); ++i)
        byId[live[i]] = std::lerp(weights[i] / total, 1 / static_cast<double>(live.size()), exploreShare_);
    return byId;
}

} // namespace banditlab
