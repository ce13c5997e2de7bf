#include <rapidcheck.h>

#include "core/posterior/lift.h"
#include "core/posterior/p_values.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

namespace {

// One user a minute, so that minutes and users are the same.
Scenario alwaysConverting(Feedback feedback, UserCount users = 1'000) {
    return {.users = users,
            .experiment = {.variants = {{"A"}}},
            .world = {.rates = {1}, .traffic = {60}, .feedback = feedback}};
}

} // namespace

class WorldTest : public QObject {
    Q_OBJECT

private slots:
    void anOutcomeIsDueAfterTheDelayAndAtTheEndOfABatch() {
        QCOMPARE(viewAt(alwaysConverting({.delayMinutes = 10}), 10).readings[0].pending, 10);
        QCOMPARE(viewAt(alwaysConverting({.delayMinutes = 10}), 11).readings[0].seen.visitors, 1);
        const Scenario batched = alwaysConverting({.delayMinutes = 10, .batchMinutes = 25});
        QCOMPARE(viewAt(batched, 49).readings[0].seen.visitors, 15);
        QCOMPARE(viewAt(batched, 50).readings[0].seen.visitors, 40);
    }

    void outcomesOnTheirWayKeepTheirDelay() {
        Scenario scenario = alwaysConverting({.delayMinutes = 100});
        scenario.events = {{30, Set<Feedback>{}}};
        QCOMPARE(viewAt(scenario, 100).readings[0].pending, 30);
        QCOMPARE(viewAt(scenario, 130).readings[0].pending, 0);
    }

    // With a mean wait of D, a share (D / (D + 1))^n is still waiting after n steps.
    void exponentialDelaysHaveTheirMeanAndShape() {
        const Scenario scenario =
            alwaysConverting({.delayMinutes = 20'000, .delay = Feedback::Delay::Exponential}, 200'000);
        for (const UserCount users : {10'000, 40'000, 200'000}) {
            const double expected = 20'000 * (1 - std::pow(20'000.0 / 20'001, users));
            CHECK_NEAR(static_cast<double>(viewAt(scenario, users).readings[0].pending), expected,
                       4 * std::sqrt(expected));
        }
    }

    void lostOutcomesNeverArrive() {
        const VariantReading reading =
            viewAt(alwaysConverting({.lostShare = 0.25}, 10'000), 10'000).readings[0];
        CHECK_NEAR(static_cast<double>(reading.stuck), 2'500, 175);
        QCOMPARE(reading.pending, 0);
        QCOMPARE(reading.visitors(), 10'000);
        QCOMPARE(reading.posterior.beta, 1);
    }

    void countingPendingAsFailuresBiasesTheBelief() {
        Scenario scenario = alwaysConverting({.delayMinutes = 100, .pendingAsFailures = true});
        QCOMPARE(viewAt(scenario, 300).readings[0].posterior, (Beta{201, 101}));
        scenario.world.feedback.lostShare = 1;
        QCOMPARE(viewAt(scenario, 300).readings[0].posterior, (Beta{1, 301}));
    }

    void ratesRampShiftAndCycle() {
        Scenario scenario = spread(2, 0.2, 0.4, 5'000);
        scenario.world.traffic.usersPerHour = 100.0 / 24;
        scenario.events = {
            {100, SetRate{"V1", 0.6, 400}}, {1'000, ShiftRates{0.5}}, {1'400, Set<Cycles>{{{"V2", 0.05, 7}}}}};
        CHECK_NEAR(viewAt(scenario, 200).now.trueRates[0], 0.3, 1e-12);
        QCOMPARE(viewAt(scenario, 1'000).now.trueRates, (std::vector{1.0, 0.9}));
        CHECK_NEAR(viewAt(scenario, 1'575).now.trueRates[1], 0.95, 1e-12);
        CHECK_NEAR(viewAt(scenario, 1'925).now.trueRates[1], 0.85, 1e-12);
    }

    void aTimeWindowFollowsTheWeek() {
        Scenario scenario = alwaysConverting({}, 5'000);
        scenario.world.traffic = {120.0 / 24, {3, 3, 3, 3, 3, 3, 3}};
        scenario.experiment.memory = TimeWindow{2};
        QCOMPARE(viewAt(scenario, 1'000).readings[0].remembered.visitors, 240);
        scenario.world.traffic.weekdays = {4, 4, 4, 4, 4, 1, 0}; // 160 a weekday, and 40 on Saturday
        QCOMPARE(viewAt(scenario, 480).readings[0].remembered.visitors, 320);
        QCOMPARE(viewAt(scenario, 840 + 80).readings[0].remembered.visitors, 20 + 80);
    }

    void theCalendarRunsForwardsAndInverts() {
        QVERIFY(rc::check([] {
            const Scenario scenario = pickScenario();
            const Calendar calendar(scenario);
            const auto user = static_cast<double>(pick(0, scenario.users));
            RC_ASSERT(calendar.dayAt(user) < calendar.dayAt(user + 1));
            RC_ASSERT(std::abs(calendar.userAt(calendar.dayAt(user)) - user) < 1e-6);
        }));
    }

    void everyUserIsAccountedFor() {
        QVERIFY(rc::check([] {
            const Scenario scenario = pickScenario();
            const RunView view = viewAt(scenario, scenario.users);
            double visitors = 0;
            for (const VariantReading& variant : view.readings) {
                visitors += variant.visitors();
                RC_ASSERT(variant.pending >= 0);
                RC_ASSERT(variant.remembered.conversions >= -1e-9);
                RC_ASSERT(variant.remembered.failures() >= -1e-9);
            }
            RC_ASSERT(visitors == static_cast<double>(view.now.users()));
        }));
    }

    void theEvenSplitsRegretIsThatOfAFixedRun() {
        Scenario scenario = passkey(5'000);
        scenario.events = {{1'001, AddSimulatedVariant{{"D"}, 0.8}},
                           {2'000, SetRate{"B", 0.9, 700}},
                           {3'333, RemoveVariant{"A"}}};
        const double yardstick = viewAt(scenario, 5'000).now.evenSplitRegret;
        QCOMPARE_GT(yardstick, 0);
        scenario.experiment.policy = {FixedSplit()};
        QCOMPARE(viewAt(scenario, 5'000).now.regret, yardstick);
    }

    void aRunStopsAtTheFirstCheckThatHolds() {
        const auto leaderOf = [](const Sample& sample) { return sample.standings.leader; };
        struct Rule {
            StopCondition condition;
            double threshold;
            std::function<bool(const Sample&)> holds;
        };
        const std::vector<Rule> rules{
            {StopCondition::ProbBest, 0.99,
             [&](const Sample& s) { return s.standings.probBest[leaderOf(s)] >= 0.99; }},
            {StopCondition::ExpectedLoss, 1e-4,
             [&](const Sample& s) { return s.standings.expectedLoss[leaderOf(s)] <= 1e-4; }},
            {StopCondition::ValueRemaining, 0.01,
             [&](const Sample& s) { return valueRemaining(s.reading.posteriors(), leaderOf(s)) <= 0.01; }},
            {StopCondition::TrafficShare, 0.8,
             [&](const Sample& s) {
                 return s.reading.variants[leaderOf(s)].visitors() >= 0.8 * static_cast<double>(s.users());
             }},
            {StopCondition::PValue, 0.01,
             [](const Sample& s) { return equalMeansPValue(s.reading.remembered()) <= 0.01; }},
            {StopCondition::Days, 3, [](const Sample& s) { return s.users() >= 3'000; }}};
        Scenario scenario = spread(3, 0.25, 0.45, 10'000);
        scenario.world.traffic.usersPerHour = 1'000.0 / 24;
        const Trace trace = viewAt(scenario, 10'000).trace;
        for (const auto& [condition, threshold, holds] : rules) {
            UserCount expected = 250; // the first check after the minimum
            while (expected < 10'000 && !holds(trace[expected / trace.spacing()])) expected += 50;
            scenario.experiment.stop = {
                .thresholds = {{condition, threshold}}, .checkEvery = 50, .minUsers = 210};
            const RunView view = viewAt(scenario, 10'000);
            QVERIFY2(view.finished, keyOf(condition).data());
            QVERIFY2(view.stop, keyOf(condition).data());
            QCOMPARE(view.stop->reason, condition);
            QCOMPARE(view.now.users(), expected);
        }
    }

    void nothingHappensOnceARunHasEnded() {
        Scenario scenario = spread(2, 0.1, 0.9, 100);
        scenario.events = {{100, RemoveVariant{"V2"}}};
        QCOMPARE(viewAt(scenario, 100).now.trueRates.size(), 2U);
        scenario.users = 500;
        scenario.experiment.stop = {{{StopCondition::ProbBest, 0.95}}};
        QCOMPARE(viewAt(scenario, 500).now.trueRates.size(), 2U);
    }

    void aWeightedSplitKeepsItsTurnThroughEvents() {
        Scenario scenario = spread(2, 0.1, 0.9, 10'000);
        scenario.experiment.policy = {FixedSplit{{{"V1", 99}, {"V2", 1}}}};
        for (UserCount at = 40; at < scenario.users; at += 40)
            scenario.events.push_back({at, Set<Policy>{scenario.experiment.policy}});
        QCOMPARE(viewAt(scenario, 10'000).readings[1].visitors(), 100);
    }

    void openingEvidenceTakesNoRoomInAWindow() {
        Scenario scenario = spread(3, 0.1, 0.9, 10);
        scenario.experiment.memory = Window{2};
        for (VariantSpec& variant : scenario.experiment.variants) variant.evidence = {5, 10};
        for (std::size_t variant = 0; variant < 3; ++variant) {
            QCOMPARE_GE(viewAt(scenario, 1).readings.at(variant).remembered.visitors, 10);
            QCOMPARE_LE(viewAt(scenario, 2).readings.at(variant).remembered.visitors, 2);
        }
    }

    void anUnseenLeaderStopsNothing() {
        Scenario scenario = Scenario::of(50, {{"A", 0.01}, {"Unseen", 0.01}});
        scenario.experiment.variants[0].evidence = {100, 10'000};
        scenario.experiment.policy = {FixedSplit{{{"A", 1}, {"Unseen", 0}}}};
        scenario.experiment.stop = {{{StopCondition::ProbBest, 0.95}}, 10};
        QCOMPARE_GT(viewAt(scenario, 50).now.standings.probBest[1], 0.95);
        QVERIFY(!viewAt(scenario, 50).stop);
    }

    void shippingGivesTheRestToTheLeaderUntilTheRuleChanges() {
        Scenario scenario = spread(2, 0.2, 0.6, 3'000);
        scenario.experiment.policy = {FixedSplit()};
        scenario.experiment.stop = {
            .thresholds = {{StopCondition::ProbBest, 0.95}}, .checkEvery = 200, .ship = true};
        scenario.events = {{2'000, Set<StopRule>{}}};
        QCOMPARE(viewAt(scenario, 1'999).readings[0].visitors(), 100);
        QCOMPARE(viewAt(scenario, 3'000).readings[0].visitors(), 600);
    }
};

QTEST_APPLESS_MAIN(WorldTest)
#include "world_test.moc"
