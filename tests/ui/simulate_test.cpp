#include <QAbstractItemModelTester>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QSlider>

#include "core/base/number_text.h"
#include "core/numeric/interval.h"
#include "core/report/run_summary.h"
#include "core/report/run_table.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"
#include "tests/support/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/panels/alert_strip.h"
#include "ui/simulate/simulate_page.h"
#include "ui/widgets/line_label.h"
#include "ui/widgets/table_view.h"

using namespace banditlab;

namespace {

enum Place { Cumulative, Rolling, Posteriors, ProbBest };

void send(ChartView* view, QEvent::Type type, QPointF at, Qt::MouseButton button = Qt::NoButton) {
    QMouseEvent event(type, at, view->mapToGlobal(at), button, button, {});
    QApplication::sendEvent(view->viewport(), &event);
}

} // namespace

class SimulateTest : public QObject {
    Q_OBJECT

private slots:
    void runAddAVariantAndToggleDecay() {
        WindowDriver window;
        CHECK_CONTAINS(window.headline(), "Ready: 3 variants");
        find<QSlider>(&window, "Speed")->setValue(10);
        click(&window, "Run");
        window.waitForUser(300);
        QCOMPARE(window.chart(Cumulative).series.size(), 3U);

        click(&window, "Add variant now");
        type(dialog(), "True rate", "72");
        window.waitForUser(window.playback().position() + 300);
        const Event added = window.document().scenario().events.at(0);
        QCOMPARE_GE(added.at, 300);
        QCOMPARE(added.change, Change(AddSimulatedVariant{{"D"}, 0.72}));
        QCOMPARE(window.chart(Cumulative).series.at(3).name, "D");
        QCOMPARE(window.chart(ProbBest).marks.at(0), (Chart::Mark{static_cast<double>(added.at), "Add D"}));

        click(&window, "Pause");
        window.settle();
        const Chart remembering = window.chart(Posteriors);
        click(&window, "Decay");
        const RunView& decayed = window.settle();
        QCOMPARE_NE(window.chart(Posteriors).series, remembering.series);
        QCOMPARE_LT(decayed.readings[0].remembered.visitors, decayed.readings[0].visitors());
        QCOMPARE(window.chart(Rolling).marks.at(1).label, "Half-life 5,000");
        QVERIFY(find<QLabel>(&window, "Rate 0.999861. Effective sample size: 7,214 outcomes."));

        find<QSlider>(&window, "Speed")->triggerAction(QSlider::SliderToMaximum);
        click(&window, "Run");
        window.waitForUser(52'000);
        QVERIFY(sameView(window.settle(), viewAt(window.document().scenario(), 52'000)));
        QVERIFY(find<QAbstractButton>(&window, "Run again"));
    }

    void stepRestartAndNewSeed() {
        WindowDriver window;
        click(&window, "Step");
        QCOMPARE(window.settle().now.users(), 1);
        const Sample before = window.goTo(500).now;
        click(&window, "New seed");
        QCOMPARE(window.settle().now.users(), 500);
        QCOMPARE_NE(window.settle().now, before);
        click(&window, "Restart");
        QCOMPARE(window.settle().now.users(), 0);
    }

    void aDragIsOneEventAndOneUndoStep() {
        WindowDriver window;
        window.goTo(1'000);
        auto* slider = find<QSlider>(&window, "Slider for B");
        slider->setSliderDown(true);
        for (const int step : {700, 750, 800}) slider->setValue(step);
        slider->setSliderDown(false);
        QCOMPARE(window.settle().now.trueRates[1], 0.8);
        QCOMPARE(window.document().scenario().events.size(), 1U);
        QCOMPARE(window.document().undoStack().count(), 1);
        QCOMPARE(window.document().undoStack().undoText(), "B to 80%");
    }

    void theFirstMemoryKeepsEnoughConversionsAndTheTableShowsIt() {
        WindowDriver window;
        window.load(spread(10, 0.015, 0.025, 52'000));
        click(&window, "Window");
        QCOMPARE(std::get<Window>(window.document().scenario().experiment.memory).size, 50'000); // 100 for each
        window.goTo(52'000);
        const Table table = runTable(window.playback().snapshot()->run);
        QCOMPARE(table.columns.at(3).title, "Lifetime rate");
        QCOMPARE(table.columns.at(4).title, "Remembered");
        CHECK_CONTAINS(table.row(0).cells.at(4),
                       " of " + asQString(grouped(window.settle().readings[0].remembered.visitors)));
    }

    void halfTypedNumbersAreNeverLost() {
        WindowDriver window;
        QVERIFY(QTest::qWaitForWindowActive(&window));
        auto* rate = find<QLineEdit>(&window, "True rate of B");
        rate->setFocus();
        type(&window, "True rate of B", "90", false);
        QTest::keyClick(rate, Qt::Key_F6);
        QCOMPARE(window.settle().now.trueRates[1], 0.9);
        QTest::keyClick(rate, Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!window.document().isModified());

        type(&window, "True rate of B", "33", false);
        answerNextPrompt(QMessageBox::Cancel);
        QVERIFY(!window.close());
        QCOMPARE_EQ(window.settle().now.trueRates[1], 0.33);
    }

    void aChangeAfterTheEndReplaysTheRun() {
        WindowDriver window;
        window.load(passkey(900));
        window.goTo(900);
        choose(&window, "Policy", "Fixed split");
        QCOMPARE(window.settle().readings[0].visitors(), 300);
        CHECK_CONTAINS(window.notice(), "from the start");
    }

    void everySettingCanBeChangedMidRun() {
        WindowDriver window;
        window.goTo(1'000);
        choose(&window, "Policy", "Fixed split");
        click(&window, "Set weights");
        type(&window, "Weight of B", "3");
        click(&window, "Keep a minimum share");
        click(&window, "Days");
        type(&window, "Days to keep", "0,5");
        for (const char* section : {"Prior", "Feedback", "Drift and traffic", "Stop rule"})
            click(&window, section);
        choose(&window, "Prior", "Weak, around a rate");
        type(&window, "Expected rate", "20");
        type(&window, "Delay", "120 min");
        click(&window, "Delays vary (exponential)");
        click(&window, "Varies by day of the week");
        click(&window, "Weekly cycle");
        click(&window, "Days");
        click(&window, "Chance to be best");
        waitUntil([&] { return !settingAt<StopRule>(window.document().scenario(), 1'000).thresholds.empty(); });
        type(&window, "Chance to be best", "95");
        click(&window, "Then ship the leader");

        const Scenario& scenario = window.document().scenario();
        const ExperimentSpec experiment = experimentAt(scenario, 1'000);
        QCOMPARE(experiment.prior, (Beta{3, 12}));
        QCOMPARE(experiment.policy, (Policy{FixedSplit{{{"A", 1}, {"B", 3}, {"C", 1}}}, 0.01}));
        QCOMPARE(experiment.memory, MemoryRule(TimeWindow{0.5}));
        QCOMPARE(experiment.stop, (StopRule{.thresholds = {{StopCondition::ProbBest, 0.95}},
                                            .checkEvery = 100,
                                            .minUsers = 0,
                                            .ship = true}));
        QCOMPARE(settingAt<Traffic>(scenario, 1'000), (Traffic{1'000.0 / 24, {1, 1, 1, 1, 1, 0.4, 0.4}}));
        QCOMPARE(settingAt<Feedback>(scenario, 1'000), (Feedback{120, Feedback::Delay::Exponential}));
        QCOMPARE(settingAt<Cycles>(scenario, 1'000), (Cycles{{std::nullopt, 0.05, 7}}));
        QCOMPARE(window.document().scenario().events.size(), 7U);
        window.goTo(999);
        QVERIFY(find<QAbstractButton>(&window, "All")->isChecked());
    }

    void badInputChangesNothing() {
        WindowDriver window;
        window.load(spread(2, 0.1, 0.2, 100));
        type(&window, "True rate of V1", "120");
        QCOMPARE(window.notice(), "True rate of V1 must be a number from 0% to 100%, not “120”.");

        click(&window, "Add variant now");
        type(dialog(), "Name", "V2");
        CHECK_CONTAINS(dialog()->findChild<QLabel*>("error")->text(), "taken by another variant");
        type(dialog(), "Name", "V3", false);
        click(dialog(), "Start it with evidence");
        type(dialog(), "Conversions", "5");
        CHECK_CONTAINS(dialog()->findChild<QLabel*>("error")->text(), "more conversions (5) than visitors (0)");
        click(dialog(), "Cancel");
        QVERIFY(!window.document().isModified());

        click(&window, "Remove V1");
        window.settle();
        click(&window, "Remove V2");
        CHECK_CONTAINS(window.notice(), "is the last variant");
        QCOMPARE(window.document().undoStack().count(), 1);
    }

    void theCursorAndTheZoomAreLinked() {
        WindowDriver window;
        window.goTo(10'000);
        ChartView* view = window.chartView(Cumulative);
        const QPointF middle = view->plot().area.center();
        send(view, QEvent::MouseMove, middle);
        QVERIFY(view->shownCursor()->readout);
        QVERIFY(!window.chartView(Posteriors)->shownCursor());
        CHECK_NEAR(window.chartView(ProbBest)->shownCursor()->x, 5'000, 1);
        QCOMPARE(readoutAt(window.chart(ProbBest), 5'020).heading, "After 5,010 users");

        QWheelEvent wheel(middle, view->mapToGlobal(middle), {}, {0, 120}, Qt::NoButton, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(view->viewport(), &wheel);
        CHECK_NEAR(window.chart(Rolling).x.range.low, 1'000, 1);
        send(view, QEvent::MouseButtonPress, middle, Qt::LeftButton);
        send(view, QEvent::MouseMove, middle + QPointF(200, 0));
        send(view, QEvent::MouseButtonRelease, middle, Qt::LeftButton);
        QCOMPARE(window.chart(Rolling).x.range, (Interval{0, 8'000}));
        click(&window, "Reset zoom");
        QCOMPARE(window.chart(ProbBest).x.range, (Interval{0, 10'000}));
    }

    void chartsCanBeSwappedEnlargedAndReadInDays() {
        WindowDriver window;
        window.goTo(14'000);
        trigger(window.chartView(Rolling)->parentWidget(), "200 users");
        QCOMPARE(window.chart(Rolling).title, "Share of the last 200 users");
        trigger(window.chartView(Posteriors)->parentWidget(), "Conversions given up");
        QCOMPARE(window.chart(Posteriors).series.at(0).name, "Even split");
        trigger(&window, "Time in days");
        CHECK_NEAR(window.chart(Posteriors).x.range.high, 14, 1e-9);

        const int width = window.chartView(Rolling)->width();
        click(window.chartView(Rolling)->parentWidget(), "Enlarge");
        QTRY_COMPARE_GT(window.chartView(Rolling)->width(), 2 * width);
        QVERIFY(!window.chartView(Cumulative)->isVisible());
    }

    void hidingTrueRatesHidesThemEverywhere() {
        WindowDriver window;
        window.goTo(500);
        type(&window, "True rate of A", "12.3");
        window.settle();
        QCOMPARE(window.chart(Posteriors).pins.size(), 3U);
        QCOMPARE(window.chart(Cumulative).marks.size(), 1U);
        QVERIFY(find<QSlider>(&window, "Slider for A"));
        click(&window, "Hide true rates");
        window.settle();
        QVERIFY(window.chart(Posteriors).pins.empty());
        QVERIFY(window.chart(Cumulative).marks.empty());
        QCOMPARE(window.findChild<LineLabel*>("regret")->text(), "?");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, find<QSlider>(&window, "Slider for A"));
    }

    void alertsShowInline() {
        WindowDriver window;
        window.load(spread(2, 0.1, 0.9, 5'000));
        const auto* strip = window.findChild<SimulatePage*>()->findChild<AlertStrip*>();
        QVERIFY(!strip->isVisible());
        window.goTo(3'000);
        QVERIFY(strip->isVisible());
        CHECK_CONTAINS(strip->findChild<LineLabel*>()->text(), "V2 had");
    }

    void theTableModelKeepsQtsRules() {
        TableModel model;
        const QAbstractItemModelTester tester(&model);
        Scenario scenario = passkey(500);
        scenario.events = {{100, AddSimulatedVariant{{"<b>"}, 0.5}}, {200, Set<Feedback>{{.lostShare = 0.1}}}};
        for (const UserCount users : {0, 150, 50, 300})
            model.setTable(runTable(std::make_shared<const RunView>(viewAt(scenario, users))));
        QCOMPARE(model.index(3, 0).data(), "<b>");
        QCOMPARE(model.index(3, 0).data(Qt::ToolTipRole), "<qt>&lt;b&gt;</qt>");
    }
};

WINDOW_TEST_MAIN(SimulateTest)
#include "simulate_test.moc"
