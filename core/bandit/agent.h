#pragma once

#include <map>

#include "core/bandit/alert_monitor.h"
#include "core/bandit/chooser.h"
#include "core/bandit/experiment_spec.h"

namespace banditlab {

/// Runs an experiment: it applies changes, chooses, learns, raises alerts and stops. A simulated world feeds
/// it, or a real test's journal, so that the rehearsal and the test behave alike. It never sees a true rate.
///
/// It plays a block of independent runs at once, so that the sampler gets long flat arrays. A real test is a
/// block of one. A copy is a checkpoint.
class Agent {
public:
    /// What follows a stop whose rule does not ship.
    enum class AfterStop {
        End,     ///< the run is over, and its choices no longer matter
        CarryOn, ///< the policy goes on choosing
        Ship     ///< the leader is shipped all the same
    };

    /// One stream for each run. The spec must be valid.
    Agent(const ExperimentSpec& spec, const std::vector<Stream>& runs, AfterStop afterStop, Beliefs::Log log);

    /// It happens just before `user` is served, and must be valid then. A new time window starts at
    /// `oldestUser`.
    void apply(const ExperimentChange& change, UserCount user, UserCount oldestUser = 0);

    /// Picks a live variant for this user in each run.
    void choose(UserCount user, std::span<VariantId> choices) {
        chooser_.choose(beliefs_, user, choices, choiceIgnored_);
        if (!anyShipped_) return;
        for (std::size_t run = 0; run < choices.size(); ++run)
            choices[run] = decisions_[run].shipped.value_or(choices[run]);
    }
    /// By variant id: the odds of each for this user in the first run.
    std::vector<double> allocation(UserCount user) const;

    // Learning, as Beliefs describes it.
    void observe(std::span<const Outcome> outcomes) { beliefs_.observe(outcomes); }
    void expect(std::span<const Outcome> outcomes) { beliefs_.expect(outcomes); }
    void arrive(std::span<const Outcome> outcomes) { beliefs_.arrive(outcomes); }
    void lose(std::span<const Outcome> outcomes) { beliefs_.lose(outcomes); }
    void countPendingAsFailures(bool count) { beliefs_.countPendingAsFailures(count); }
    /// Moves a time window on.
    void forgetBefore(UserCount user) { beliefs_.forgetBefore(user); }

    /// The number of users at which `checkAlerts` is next due.
    UserCount nextAlertCheck() const { return nextAlertCheck_; }
    /// Looks at the first run. `batch` is how many users may pass between updates by design.
    void checkAlerts(UserCount batch);

    /// Holds a run to the stop rule, unless it has stopped. Returns whether it stops now.
    bool checkStop(std::size_t run, UserCount users, double days);
    /// The same for the rule's deadline alone.
    bool checkDeadline(std::size_t run, UserCount users, double days);

    /// As it now stands, with the live variants.
    const ExperimentSpec& spec() const { return spec_; }
    /// Every variant that has joined, by id.
    const std::vector<Member>& members() const { return members_; }
    std::optional<VariantId> find(const std::string& variant) const;
    const Beliefs& beliefs() const { return beliefs_; }
    const Chooser& chooser() const { return chooser_; }
    const AlertMonitor& monitor() const { return monitor_; }
    const std::optional<Stop>& stop(std::size_t run) const { return decisions_[run].stop; }
    std::optional<VariantId> shipped(std::size_t run) const { return decisions_[run].shipped; }
    /// Less the monitor's.
    std::size_t bytes() const;

private:
    struct Decision {
        std::optional<Stop> stop;
        std::optional<VariantId> shipped;
        bool isFinal = false; ///< else a new stop rule takes it back
    };

    void join(const VariantSpec& variant, UserCount user);
    void leave(const std::string& variant, UserCount user);
    void setPrior(Beta prior);
    void setStopRule(const StopRule& rule);
    bool decide(std::size_t run, const std::optional<Stop>& stop);

    ExperimentSpec spec_;
    AfterStop afterStop_;
    std::vector<Member> members_;
    std::map<std::string, VariantId> ids_;

    Beliefs beliefs_;
    Chooser chooser_;
    AlertMonitor monitor_;
    UserCount nextAlertCheck_ = 0;

    std::vector<Decision> decisions_;
    std::vector<std::uint8_t> choiceIgnored_; ///< by run, which saves the policy some work
    bool anyShipped_ = false;
};

} // namespace banditlab
