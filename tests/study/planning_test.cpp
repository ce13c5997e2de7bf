#include "core/study/plan.h"
#include "core/study/sample_size.h"
#include "core/study/sweep.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

namespace {

Scenario peeking() {
    Scenario scenario = spread(2, 0.7, 0.7, 5'000);
    scenario.experiment.stop = {{{StopCondition::ProbBest, 0.95}}, 50};
    return scenario;
}

const DesignFigures& figuresOf(const Plan& plan, Design design) {
    return *std::ranges::find(plan.designs, design, &DesignFigures::design);
}

} // namespace

class PlanningTest : public QObject {
    Q_OBJECT

private slots:
    void whereLowerIsBetterTheLiftIsAFall() {
        const PlanRequest request{.baseRate = 0.5, .lift = 0.2, .goal = Goal::Lowest};
        const Plan plan = makePlan(request, {.runs = 400});
        QCOMPARE(plan.classicalUsers, 2 * classicalSampleSize(0.5, 0.4, 2, 0.8));
        CHECK_NEAR(plan.designs.front().pickedBest.mean(), 0.8, 0.07);
        CHECK_CONTAINS(refusalOf([] { makePlan({.lift = 1.5, .goal = Goal::Lowest}, {}); }), "below 0");
    }

    // Steven L. Scott, "Multi-armed bandit experiments", Google Analytics, 2013. He reports 500 runs, so the
    // tolerances are three of his standard errors.
    void reproducesScottsStudy() {
        constexpr double classicalRegret = 223 * 50 * 0.01;
        Scenario scenario = spread(2, 0.04, 0.05, 100'000);
        scenario.world.traffic = {100.0 / 24};
        scenario.world.feedback.batchMinutes = 24 * 60;
        scenario.experiment.stop = {
            .thresholds = {{StopCondition::ProbBest, 0.95}, {StopCondition::ValueRemaining, 0.01}},
            .checkEvery = 100,
            .minUsers = 1'400};
        const StudyFigures figures = runStudy({scenario}, {{0, 2'000}, 2}).figures.front();
        const auto tolerance = [](const RunningMean& figure) {
            return 3 * figure.deviation() / std::sqrt(500);
        };
        qInfo("%.1f days, right in %.1f%%, %.1f saved", figures.daysToDecide.mean(),
              100 * figures.pickedBest.mean(), classicalRegret - figures.regret.mean());
        CHECK_NEAR(figures.daysToDecide.mean(), 48, tolerance(figures.daysToDecide));
        CHECK_NEAR(figures.pickedBest.mean(), 0.964, tolerance(figures.pickedBest));
        CHECK_NEAR(classicalRegret - figures.regret.mean(), 97.5, tolerance(figures.regret));
    }

    void peekingNamesAFalseWinnerTwoTimesInThree() {
        const RunningMean share = falseWinners(peeking(), {2'000, 2});
        CHECK_NEAR(share.mean(), 0.68, 4 * share.standardError());
    }

    void aCalibratedThresholdHoldsOnOtherRuns_data() {
        QTest::addColumn<StopCondition>("condition");
        QTest::newRow("chance") << StopCondition::ProbBest;
        QTest::newRow("loss") << StopCondition::ExpectedLoss;
        QTest::newRow("p-value") << StopCondition::PValue;
    }
    void aCalibratedThresholdHoldsOnOtherRuns() {
        QFETCH(StopCondition, condition);
        Scenario scenario = peeking();
        StopRule& rule = scenario.experiment.stop;
        rule.thresholds = {{condition, calibrate(scenario, rule, condition, 0, {2'000, 2}).value()}};
        const RunningMean share = falseWinners(scenario, {2'000, 2});
        QCOMPARE_LE(share.mean(), falseWinnerBudget);
        QCOMPARE_GT(share.mean(), falseWinnerBudget / 2);
    }

    void valueRemainingCannotBeMadeStrict() {
        const Scenario scenario = peeking();
        QVERIFY(!calibrate(scenario, scenario.experiment.stop, StopCondition::ValueRemaining, 0, {100, 2}));
    }

    void aPlansSharesAreOfAllItsRuns() {
        const Plan plan = makePlan({.baseRate = 0.5, .lift = 0.9}, {.runs = 50});
        QCOMPARE(plan.designs.size(), 3U);
        for (const DesignFigures& design : plan.designs)
            CHECK_NEAR(
                (design.pickedBest.mean() + design.pickedWrong.mean()) * static_cast<double>(design.runs),
                static_cast<double>(design.days.size()), 1e-9);
    }

    void theClassicalTestHasThePowerAskedFor() {
        const Plan plan =
            makePlan({.baseRate = 0.04, .lift = 0.25, .variants = 2, .dailyUsers = 100, .power = 0.95},
                     {.runs = 400, .threads = 2});
        QCOMPARE(std::round(plan.classicalDays()), 223.0); // as in Scott's study
        const DesignFigures& classical = figuresOf(plan, Design::Classical);
        CHECK_NEAR(classical.pickedBest.mean(), 0.95, 4 * std::sqrt(0.95 * 0.05 / 400));
        QCOMPARE_LT(figuresOf(plan, Design::Thompson).regret.mean(), classical.regret.mean() / 2);
        QCOMPARE_LT(figuresOf(plan, Design::TopTwo).daysUntil(0.5).value(), plan.classicalDays());
        QCOMPARE_GT(plan.findableLift.value(), 0.25);
        QVERIFY(std::isfinite(*plan.findableLift)); // infinity would mean that no lift can be found
    }

    void forgettingPaysOnlyWhenTheWorldChanges() {
        Scenario scenario = spread(2, 0.3, 0.4, 10'000);
        const auto bestHalfLife = [&] {
            const Sweep sweep = runSweep(scenario, SweptSetting::HalfLife, {{0, 128}, 2});
            return sweep.values[sweep.best()];
        };
        QCOMPARE_GE(bestHalfLife(), static_cast<double>(scenario.users));
        scenario.events = {{5'000, SetRate{"V1", 0.5}}};
        QCOMPARE_LE(bestHalfLife(), 1'000);
    }

    void aBadRequestIsRefused() {
        CHECK_CONTAINS(refusalOf([] { makePlan({.baseRate = 0.9, .lift = 0.5}, {}); }),
                       "lift: it would take the rate past 100%");
    }
};

QTEST_APPLESS_MAIN(PlanningTest)
#include "planning_test.moc"
