#pragma once

#include <deque>
#include <span>
#include <vector>

#include "core/bandit/agent.h"
#include "core/random/stream.h"
#include "core/sim/world.h"

namespace banditlab {

/// Carries outcomes from the users to the agent: late, in batches, or never.
class FeedbackQueue {
public:
    /// One stream for each run.
    explicit FeedbackQueue(const std::vector<Stream>& runs);

    /// Applies from `user` on. Outcomes already on their way keep their delay.
    void configure(const Feedback& feedback, const Traffic& traffic, UserCount user);

    /// Takes what `user` did in each run, and delivers all that is now due.
    void carry(UserCount user, std::span<const Outcome> outcomes, Agent& agent) {
        if (direct_)
            agent.observe(outcomes);
        else
            carrySlowly(user, outcomes, agent);
    }

    UserCount batch() const { return batch_; }
    std::size_t bytes() const;

private:
    /// Outcomes of one run that wait an exponential time. Such a wait has no memory, so the next to arrive
    /// is any of them at random, and the cost does not grow with their number.
    struct Pool {
        Stream stream;
        std::uint64_t drawn = 0;
        double hazardLeft = 0; ///< until the next arrival
        std::vector<Outcome> waiting;
        double exposure = 0; ///< the hazard that each waiting outcome has yet to face in this step

        void redraw();
        /// If not, the rest of the step passes.
        bool hasArrival();
        Outcome takeArrival();
    };

    /// Outcomes sent under one setting of the delay.
    struct Cohort {
        UserCount delay = 0;
        double hazard = 0;               ///< per user, if the delay is exponential
        std::deque<Outcome> queue;       ///< if it is fixed
        std::vector<Pool> pools;         ///< if it is exponential
        std::vector<std::uint32_t> busy; ///< scratch: the pools that have an arrival

        void send(Outcome outcome);
        void release(UserCount user, std::vector<Outcome>& due);
        std::size_t size() const;
    };

    void carrySlowly(UserCount user, std::span<const Outcome> outcomes, Agent& agent);
    void refreshDirect();

    std::vector<Stream> lossStreams_;
    std::vector<Stream> delayStreams_;
    std::vector<Cohort> cohorts_; ///< the last takes new outcomes
    std::vector<Outcome> due_;    ///< waiting for the end of the batch
    UserCount batch_ = 1;
    double lostShare_ = 0;
    bool direct_ = true;
};

} // namespace banditlab
