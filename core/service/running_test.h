#pragma once

#include <deque>
#include <numeric>

#include "core/service/breakdown.h"
#include "core/service/test_spec.h"
#include "core/sim/watched_run.h"

namespace banditlab {

/// All that can be said of a test so far. It never changes, so any thread may read it.
struct TestState {
    TestSpec spec;
    RunView run; ///< its true rates and its regret are 0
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
/// reads the same lines into one of these, and so has the same beliefs, alerts and stop.
class RunningTest {
public:
    RunningTest(TestSpec spec, std::uint64_t seed);

    /// Whole lines. Throws InputError if they make no sense, and is then of no more use.
    void read(std::string_view lines);

    const TestSpec& spec() const { return spec_; }
    const std::vector<std::string>& names() const { return names_; }
    std::optional<VariantId> find(const std::string& variant) const;
    bool isLive(VariantId variant) const;
    const Scenario& scenario() const { return *scenario_; }
    UserCount users() const { return users_; }
    bool hasStopped() const { return stop_.has_value(); }
    bool hasShipped() const { return shipped_.has_value(); }
    /// The scenario that a change would lead to. Throws InputError if it cannot be made now.
    Scenario after(const Change& change) const;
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

    void take(journal::Time time);
    void take(const journal::Arrival& arrival);
    void take(const journal::Report& report);
    void take(const journal::Split& split) { split_.add(split); }
    void take(const Change& change);
    void take(journal::DeadlineWaits /*line*/) { deadlineWaits_ = true; }
    void join(const VariantSpec& variant);
    void settle(UserCount user, bool converted);
    void watch();
    bool hasFixedOdds() const;
    void stopWith(const std::optional<Stop>& stop);
    std::optional<Stop> deadline(journal::Time now) const;
    bool awaitsUsersFromBefore(journal::Time time) const;
    Sample sample() const;
    const Settings& settings() const { return scenario_->settings; }

    TestSpec spec_;
    std::shared_ptr<const Scenario> scenario_; ///< with the changes so far as its events
    std::vector<std::string> names_;
    Beliefs beliefs_{1, Beliefs::Log::Skip};
    Stream dice_;
    Chooser chooser_;
    UserCount choices_ = 0;
    std::vector<double> allocation_; ///< empty if out of date

    UserCount users_ = 0;
    UserCount settled_ = 0;
    journal::Time now_;
    std::optional<journal::Time> firstArrival_;
    journal::Time enoughUsersAt_; ///< when the stop rule's least number of users had come
    bool deadlineWaits_ = false;
    std::deque<Waiting> waiting_; ///< the latest users, from the oldest that is not settled
    std::deque<std::pair<journal::Time, UserCount>>
        arrivals_; ///< for a time window: the first user of each second
    std::vector<UserCount> pendingConversions_;
    Breakdown breakdown_;
    journal::Split split_;

    Monitor monitor_;
    UserCount nextAlertCheck_ = 0;
    Trace trace_;
    std::optional<Stop> stop_;
    std::optional<VariantId> shipped_;
};

} // namespace banditlab
