#include <rapidcheck.h>

#include "core/service/running_test.h"
#include "core/sim/watched_run.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

namespace {

struct Both {
    RunView simulated;
    RunView real;
};

/// Plays the scenario, and writes each user into a real test's journal, with their outcome `delay` users later.
Both playBoth(const Scenario& scenario, UserCount delay = 0) {
    RunningTest test({.name = "t", .experiment = scenario.experiment, .reportsFailures = true}, 1);
    WatchedRun run(shared(scenario), 0, WatchedRun::For::Window);
    std::vector<Outcome> outcomes;
    while (!run.block().finished()) {
        const UserCount user = run.position();
        for (const Event& event : scenario.events)
            if (const auto change = experimentPartOf(event.change); change && event.at == user)
                test.read(journal::line(*change));

        run.advanceTo(user + 1);
        outcomes.push_back(run.lastServed()->outcome);
        const auto converted = [&](UserCount who) { return outcomes[who].kind() == Outcome::Conversion; };
        if (delay == 0) {
            test.read(journal::line(journal::Arrival{outcomes.back().variant(), "", converted(user)}));
            continue;
        }
        if (user >= delay) test.read(journal::line(journal::Report{user - delay, converted(user - delay)}));
        test.read(journal::line(journal::Arrival{outcomes.back().variant()}));
    }
    return {run.view(), test.state().run};
}

/// With only what a server can be asked to do. No change falls on a check of the alerts, which a simulation
/// makes after the change and a server before it.
Scenario pickRehearsal() {
    Scenario scenario = spread(pick(2, 4), pickReal(0.05, 0.4), pickReal(0.05, 0.4), pick(500, 3'000));
    scenario.seed = pick(0, 1'000'000);
    ExperimentSpec& experiment = scenario.experiment;
    experiment.prior = {pickReal(0.5, 3), pickReal(0.5, 9)};
    experiment.variants.back().evidence = {pickReal(0, 10), static_cast<double>(pick(10, 50))};
    experiment.policy = {
        std::array<Policy::Rule, 4>{Thompson(), TopTwo(), EpsilonGreedy(), Ucb1()}[pick(0, 3)]};
    experiment.memory = std::array<MemoryRule, 3>{RememberAll(), Decay{0.998}, Window{700}}[pick(0, 2)];
    experiment.stop = {.thresholds = {{StopCondition::ProbBest, pickReal(0.9, 0.9999)}},
                       .checkEvery = pick(20, 200),
                       .minUsers = pick(0, 500),
                       .ship = pick(0, 1) == 1};
    // A test that has shipped takes no new variant, so this one comes before the first check.
    scenario.events = {{pick(1, 19), AddSimulatedVariant{{"Late", Beta{2, 2}}, pickReal(0.05, 0.4)}},
                       {301, SetRate{"V2", pickReal(0, 0.8)}},
                       {pick(302, 499), RemoveVariant{"V1"}}};
    return scenario;
}

bool hasAlert(const RunView& view, Alert::Kind kind) {
    return std::ranges::count(view.alerts, kind, &Alert::kind) > 0;
}

} // namespace

class RehearsalTest : public QObject {
    Q_OBJECT

private slots:
    void aJournalOfASimulatedRunGivesItsBeliefsAlertsAndStop() {
        Scenario scenario = Scenario::of(12'000, {{"A", 0.5}, {"B", 0.2}});
        scenario.experiment.stop = {
            .thresholds = {{StopCondition::ProbBest, 0.99}}, .minUsers = 3'000, .ship = true};
        scenario.events = {{1'010, AddSimulatedVariant{{"C"}, 0.3}},
                           {6'000, SetRate{"A", 0.35}},
                           {11'010, RemoveVariant{"A"}}};
        const auto [simulated, real] = playBoth(scenario);

        QCOMPARE(simulated.stop, std::optional(Stop{3'000, StopCondition::ProbBest, 0}));
        QVERIFY(hasAlert(simulated, Alert::Kind::Drift));
        QVERIFY(hasAlert(simulated, Alert::Kind::Dominant));
        QCOMPARE(real.readings, simulated.readings);
        QCOMPARE(real.now.standings, simulated.now.standings);
        QCOMPARE(real.alerts, simulated.alerts);
        QCOMPARE(real.stop, simulated.stop);
    }

    void soDoesThatOfAnyRehearsal() {
        QVERIFY(rc::check([] {
            const auto [simulated, real] = playBoth(pickRehearsal());
            RC_ASSERT(real.readings == simulated.readings);
            RC_ASSERT(real.alerts == simulated.alerts);
            RC_ASSERT(real.stop == simulated.stop);
        }));
    }

    void lateOutcomesArePendingInBoth() {
        Scenario scenario = passkey(3'000);
        scenario.world.traffic.usersPerHour = 60;
        scenario.world.feedback.delayMinutes = 1'200;
        const auto [simulated, real] = playBoth(scenario, 1'200);

        QVERIFY(hasAlert(simulated, Alert::Kind::Stalled));
        QCOMPARE(real.readings, simulated.readings);
        QCOMPARE(real.alerts, simulated.alerts);
    }

    void aRealTestKnowsNoTrueRate() {
        const RunView real = playBoth(passkey(10)).real;
        QVERIFY(!real.scenario);
        QVERIFY(real.now.trueRates.empty());
    }
};

QTEST_APPLESS_MAIN(RehearsalTest)
#include "rehearsal_test.moc"
