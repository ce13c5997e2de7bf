#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/bandit/beliefs.h"
#include "core/bandit/challenger.h"
#include "core/bandit/experiment_spec.h"
#include "core/bandit/policy.h"
#include "core/random/beta_sampler.h"

namespace banditlab {

/// A policy at work on a block of runs.
class Chooser {
public:
    /// One stream for each run.
    explicit Chooser(const std::vector<Stream>& runs);

    /// Call this whenever the policy or the live variants change. `members` holds them all, by id.
    void configure(const Policy& policy, const Beliefs& beliefs, std::span<const Member> members);

    /// Picks a live variant for this user in each run.
    /// Runs marked as `decided`, if any are given, get some live variant and no costly thought.
    void choose(const Beliefs& beliefs, UserCount user, std::span<VariantId> choices,
                std::span<const std::uint8_t> decided = {});

    /// By variant id: the odds of `choose` picking each for this user in the first run. A fixed split's are its
    /// shares.
    std::vector<double> chances(const Beliefs& beliefs, UserCount user) const;

    /// Whether the policy draws from the posteriors.
    bool draws() const {
        return std::holds_alternative<Thompson>(rule_) || std::holds_alternative<TopTwo>(rule_);
    }
    /// The rate that it last drew for this cell of the evidence.
    double latestDraw(std::size_t cell) const { return 1 / (1 + 1 / sampler_.odds()[cell]); }

private:
    struct RunStreams {
        Stream draws, coin, pick, floor;
    };
    struct LaneSpan {
        std::size_t begin, end;
    };

    void thompson(const Beliefs& beliefs, std::span<VariantId> choices);
    void topTwo(const Beliefs& beliefs, UserCount user, std::span<VariantId> choices,
                std::span<const std::uint8_t> decided);
    VariantId nextInTurn(std::span<const VariantId> live, UserCount user);
    template <class Score>
    void highestScore(const Beliefs& beliefs, UserCount user, std::span<VariantId> choices, Score score) const;
    void explore(std::span<const VariantId> live, UserCount user, std::span<VariantId> choices) const;

    Policy::Rule rule_;
    double exploreShare_ = 0; ///< the share of users who get a variant at random
    std::vector<RunStreams> streams_;
    BetaSampler sampler_;
    std::vector<LaneSpan> liveLanes_;
    std::vector<Challenger> challengers_;
    std::vector<double> shares_; ///< for each live variant of a weighted split
    std::vector<double> owed_;   ///< by id: the users that each is behind its share
};

} // namespace banditlab
