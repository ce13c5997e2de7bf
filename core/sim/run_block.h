#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/bandit/agent.h"
#include "core/sim/feedback_queue.h"
#include "core/sim/outcome_sampler.h"
#include "core/sim/served_user.h"
#include "core/sim/true_rates.h"

namespace banditlab {

/// What a run came to, as only a simulation can know it.
struct RunResult {
    UserCount users = 0;       ///< served
    UserCount conversions = 0; ///< whether or not they have been reported yet
    double regret = 0;         ///< expected conversions given up, against always showing the best
    double bestPossible = 0;   ///< expected conversions, had the best always been shown
    UserCount shownBest = 0;
    std::vector<double> visitors; ///< by variant id
    std::optional<Stop> stop;
    double stopDay = 0;
    bool leaderWasBest = false; ///< at the stop

    bool namedWinner() const { return stop && stop->namesWinner(); }
    bool operator==(const RunResult&) const = default;
};

/// Consecutive runs of one scenario, stepped together: an agent in its simulated world. This is the only step
/// loop: a live run is a block of one. A run's course never depends on the block that it is in. A copy is a
/// checkpoint.
class RunBlock {
public:
    enum class Mode {
        Plain,
        Editable,  ///< the scenario may later be replaced through `adopt`
        Comparison ///< a stop that would end a run ships its leader, for good
    };

    /// The scenario must be validated.
    RunBlock(std::shared_ptr<const Scenario> scenario, std::int64_t firstRun, std::size_t runs,
             Mode mode = Mode::Plain);

    /// Serves users until `users` have been, and applies the events at that number. It ends early at the
    /// scenario's end, or when the stop rule has ended every run; no event happens once it has.
    void advanceTo(UserCount users);
    /// Serves one user, and says how that went in the first run.
    ServedUser serveOneUser();
    /// For when the position is the agent's next alert check.
    void checkAlerts() { agent_.checkAlerts(feedback_.batch() - 1); }

    /// Goes on under a scenario that has the same past.
    void adopt(std::shared_ptr<const Scenario> scenario);

    UserCount position() const { return position_; }
    /// The next user at which anything but a plain step happens.
    UserCount nextPause() const;
    bool finished() const { return position_ >= scenario_->users || halted_ == endings_.size(); }
    const std::shared_ptr<const Scenario>& scenario() const { return scenario_; }
    const Agent& agent() const { return agent_; }
    const Beliefs& beliefs() const { return agent_.beliefs(); }
    const Feedback& feedback() const { return world_.feedback; }
    const TrueRates& trueRates() const { return rates_; }
    RunResult result(std::size_t run) const;
    /// The regret that an even, fixed split would have run up by now.
    double evenSplitRegret() const { return evenSplitRegret_; }
    std::size_t bytes() const;

private:
    /// What only the simulation knows of a run's stop.
    struct Ending {
        double day = 0;
        bool leaderWasBest = false;
        std::optional<RunResult> final; ///< if halted; the run itself is carried along with its block
    };

    RunBlock(const Scenario& scenario, const std::vector<Stream>& streams, Mode mode);

    void step();
    void serve();
    void checkStops();
    void applyEvents();
    void applyToAgent(const ExperimentChange& change);
    void applyToWorld(const Change& change);
    void configureFeedback();
    UserCount oldestUserKeptBy(const MemoryRule& memory) const;

    std::shared_ptr<const Scenario> scenario_;
    std::shared_ptr<const Calendar> calendar_;
    Agent agent_;

    World world_; ///< with the settings now in force
    TrueRates rates_;
    FeedbackQueue feedback_;
    OutcomeSampler outcomeSampler_;

    UserCount position_ = 0;
    std::size_t nextEvent_ = 0;
    std::optional<UserCount> nextCheck_;
    std::vector<Ending> endings_;
    std::size_t halted_ = 0;

    std::size_t evenTurn_ = 0;
    double evenSplitRegret_ = 0;
    double bestPossible_ = 0;

    std::vector<VariantId> choices_;
    std::vector<Outcome> outcomes_;
};

} // namespace banditlab
