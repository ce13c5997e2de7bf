#pragma once

#include <deque>
#include <numeric>

#include "core/bandit/agent.h"
#include "core/service/breakdown.h"
#include "core/service/test_spec.h"
#include "core/sim/run_view.h"

namespace banditlab {

/// All that can be said of a test so far. It never changes, so any thread may read it.
struct TestState {
    TestSpec spec;
    RunView run;
    Dataset data;
    std::vector<double> allocation;            ///< by variant id: the next user's odds
    std::vector<UserCount> pendingConversions; ///< by variant id: reported, and held until their window closes
    journal::Split split;
    std::int64_t id = 0; ///< in the store

    UserCount allPendingConversions() const {
        return std::reduce(pendingConversions.begin(), pendingConversions.end());
    }
};

/// A test is a pure function of its journal, as a run is of its scenario. Every server, and the workbench,
/// feeds the same lines to an agent, and so has the same beliefs, alerts and stop.
class RunningTest {
public:
    RunningTest(TestSpec spec, std::uint64_t seed);

    /// Whole lines. Throws InputError if they make no sense, and is then of no more use.
    void read(std::string_view lines);

    const TestSpec& spec() const { return spec_; }
    const Agent& agent() const { return agent_; }
    const std::vector<ExperimentEvent>& changes() const { return changes_; }
    UserCount users() const { return users_; }
    bool isLive(VariantId variant) const { return !agent_.members()[variant].leaves; }
    bool hasStopped() const { return agent_.stop(0).has_value(); }
    bool hasShipped() const { return agent_.shipped(0).has_value(); }

    /// Throws InputError if the change cannot be made now.
    void requireAllowed(const ExperimentChange& change) const;
    /// Whether the time alone would change anything: a window has closed, or a deadline passed.
    bool isDue(journal::Time now) const;

    /// Whether it has a deadline to come, and its journal does not yet say that the deadline waits.
    bool needsDeadlineLine() const;
    /// The time of the latest page read.
    journal::Time now() const { return now_; }

    /// Picks for the next user, and changes no belief.
    VariantId choose();
    const std::vector<double>& allocation();
    /// Whether only the server that chooses can tell the odds that were in force, and can tell them exactly.
    bool needsSplitLines() const;
    TestState state();

private:
    struct Waiting {
        enum State : std::uint8_t { Silent, Converted, Settled };

        journal::Time since;
        Breakdown::Place place;
        State state;
    };

    /// The first user of a second or so of traffic. A time window forgets users in such steps.
    struct FirstOfSecond {
        journal::Time time;
        UserCount user;
    };

    void take(journal::Time time);
    void take(const journal::Arrival& arrival);
    void take(const journal::Report& report);
    void take(const journal::Split& split) { split_.add(split); }
    void take(const ExperimentChange& change);
    void take(journal::DeadlineWaits /*line*/) { deadlineWaits_ = true; }
    void settle(UserCount user, bool converted);
    UserCount firstWaitingUser() const { return users_ - std::ssize(waiting_); }
    bool hasUsersToForget(journal::Time now) const;
    bool hasFixedOdds() const;
    double daysAt(journal::Time time) const;
    bool mayStopAtDeadline(journal::Time now) const;
    bool awaitsUsersFromBefore(journal::Time time) const;
    const ExperimentSpec& experiment() const { return agent_.spec(); }

    TestSpec spec_;
    std::vector<ExperimentEvent> changes_;
    Agent agent_;
    Trace trace_;

    Stream random_;
    UserCount choices_ = 0;
    std::vector<double> allocation_; ///< empty if out of date

    UserCount users_ = 0;
    UserCount settled_ = 0;
    journal::Time now_;
    std::optional<journal::Time> firstArrival_;
    journal::Time enoughUsersAt_; ///< when the stop rule's least number of users had come
    bool deadlineWaits_ = false;
    std::deque<Waiting> waiting_;        ///< the latest users, from the oldest that is not settled
    std::deque<FirstOfSecond> arrivals_; ///< kept only for a time window
    std::vector<UserCount> pendingConversions_;
    Breakdown breakdown_;
    journal::Split split_;
};

} // namespace banditlab
