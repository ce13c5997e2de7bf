#pragma once

#include "core/report/descriptions.h"
#include "core/sim/watched_run.h"
#include "core/study/study.h"
#include "core/view/chart.h"
#include "core/view/sentences.h"
#include "core/view/table.h"

namespace banditlab {

/// Beat the bandit: the player chooses by hand, and Thompson sampling plays the same users. Each choice is an
/// event in a scenario, so the game is an ordinary run.
class Game {
public:
    static constexpr UserCount users = 60;
    static constexpr std::int64_t otherRuns = 1'000;

    /// The seed picks the hidden rates, and the users.
    explicit Game(std::uint64_t seed);

    /// Serves the next user. Does nothing once the game is over.
    void show(VariantId variant);
    bool isOver() const { return player_.finished; }
    const RunView& player() const { return player_; }
    const RunView& bandit() const { return bandit_; }
    const std::vector<Outcome>& outcomes() const { return outcomes_; }

    /// While it lasts these give nothing away; then they reveal the rates and the regrets.
    Headline headline() const;
    std::vector<Chart> charts() const;
    Table table() const;
    /// Once it is over: the share of other Thompson sampling runs that gave up more than the player.
    double standing() const;

private:
    void replay();

    Scenario scenario_;
    Scenario played_;
    std::vector<Outcome> outcomes_;
    RunView player_;
    RunView bandit_;
    Study others_;
};

} // namespace banditlab
