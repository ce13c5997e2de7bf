#include <QLabel>

#include "core/study/audit.h"
#include "core/study/study.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"
#include "tests/support/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/compare/contender_dialog.h"
#include "ui/plan/plan_page.h"

using namespace banditlab;

namespace {

bool shows(const QWidget& window, const QString& text) {
    return std::ranges::any_of(window.findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(text);
    });
}

void waitForText(const QWidget& window, const QString& text) {
    waitUntil([&] { return shows(window, text); });
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private slots:
    void theUnluckiestRunOpensOnTheSimulatePage() {
        WindowDriver window;
        const Scenario scenario = spread(2, 0.1, 0.2, 500);
        window.load(scenario);
        click(&window, "Compare");
        type(&window, "Runs of each", "300");
        waitForText(window, "of 300 runs");
        QVERIFY(shows(window, "Thompson sampling gives up"));

        double worst = 0;
        StudyOptions options{{0, 300}};
        options.afterRun = [&](auto, auto, const RunResult& result) { worst = std::max(worst, result.regret); };
        runStudy({scenario}, options);
        click(&window, "Unluckiest");
        QCOMPARE(window.settle().now.regret, worst);
    }

    void aScenarioWhoseWeightsNameAVariantThatHasGoneCanStillBeEdited() {
        WindowDriver window;
        Project project = Project::of(spread(2, 0.1, 0.2, 500));
        project.comparison.contenders = {
            {{},
             {Set<Policy>{{FixedSplit{{{"Gone", 1}}}}}, Set<StopRule>{{{{StopCondition::ProbBest, 0.9}}}}}}};
        window.document().replace(project, {});
        click(&window, "Compare");
        (new ContenderDialog(window.editor(), 0, &window))->open();
        CHECK_CONTAINS(dialog()->findChild<QLabel*>("audit")->text(), "no variant is called \"Gone\"");
    }

    void anEditRestartsTheComparison() {
        WindowDriver window;
        window.load(spread(2, 0.1, 0.2, 500));
        click(&window, "Compare");
        waitForText(window, "Thompson sampling gives up");
        type(&window, "True rate of V1", "20");
        waitUntil([&] { return !shows(window, "Thompson sampling gives up"); });
        click(&window, "Remove Fixed split");
        window.settle();
        click(&window, "Remove Thompson sampling");
        QVERIFY(shows(window, "Nothing to compare"));
    }

    void theBestHalfLifeGoesToSimulate() {
        WindowDriver window;
        Scenario scenario = spread(2, 0.2, 0.6, 2'000);
        scenario.events = {{1'000, SetRate{"V1", 0.9}}};
        window.load(scenario);
        click(&window, "Plan");
        click(&window, "Tune a setting");
        waitForText(window, "512 runs");
        const Report report = window.findChild<PlanPage*>()->reporter()();
        QCOMPARE(report.subject, "Tuning a setting");
        QCOMPARE(report.charts.size(), 1);
        click(&window, "Use the best in Simulate");
        CHECK_NEAR(std::log10(std::get<Decay>(window.document().scenario().experiment.memory).halfLife()), 2,
                   0.5);
    }

    void theLiveRunIsDrawnInsideABandOfOthers() {
        WindowDriver window;
        window.load(spread(2, 0.1, 0.2, 500));
        trigger(&window, "Show what else");
        window.goTo(500);
        waitUntil([&] { return window.chart(0).series.size() > 2; });
        const auto end = window.chart(0).series.front().points.back();
        QCOMPARE_GT(end.base, 0);
        QCOMPARE_LT(end.base, end.y);
        QCOMPARE_LT(end.y, 1);
    }

    void aStopRuleStartsFromAnHonestThreshold() {
        WindowDriver window;
        window.load(spread(2, 0.1, 0.2, 3'000));
        click(&window, "Stop rule");
        click(&window, "Chance to be best");
        waitForText(window, "would name a winner");
        QCOMPARE_GT(window.document().scenario().experiment.stop.thresholds.at(StopCondition::ProbBest), 0.99);
    }

    void theThresholdSuitsTheUserOnScreen() {
        WindowDriver window;
        window.load(spread(2, 0.1, 0.2, 3'000));
        click(&window, "Stop rule");
        window.goTo(2'900); // one look is left
        click(&window, "Chance to be best");
        waitForText(window, "would name a winner");
        const auto rule = settingAt<StopRule>(window.document().scenario(), 2'900);
        const auto from = [&](UserCount user) {
            return calibrate(window.document().scenario(), rule, StopCondition::ProbBest, user, {}).value();
        };
        CHECK_NEAR(rule.thresholds.at(StopCondition::ProbBest), from(2'900), 1e-12);
        QCOMPARE_LT(from(2'900), from(0));
    }

    void thePlanFollowsItsInputs() {
        WindowDriver window;
        window.load(spread(2, 0.1, 0.2, 500));
        click(&window, "Plan");
        waitForText(window, "16,318 users");
        click(&window, "Lower is better");
        waitForText(window, "to find a fall of 20%");
        type(&window, "Users a day", "10");
        waitForText(window, "too low");
    }
};

WINDOW_TEST_MAIN(CompareTest)
#include "compare_test.moc"
