#include <algorithm>

#include "core/sim/watched_run.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;
using Kind = Alert::Kind;

namespace {

std::optional<Alert> alertOf(const RunView& view, Kind kind) {
    const auto found = std::ranges::find(view.alerts, kind, &Alert::kind);
    return found == view.alerts.end() ? std::nullopt : std::optional(*found);
}

RunView finish(const Scenario& scenario, std::int64_t number = 0) {
    WatchedRun run(shared(scenario), number, WatchedRun::For::Result);
    run.advanceTo(scenario.users);
    return run.view();
}

} // namespace

class AlertsTest : public QObject {
    Q_OBJECT

private slots:
    void driftSeldomFiresOnSteadyRates() {
        constexpr int runs = 400;
        int alarms = 0;
        for (int run = 0; run < runs; ++run)
            alarms += alertOf(finish(passkey(52'000), run), Kind::Drift) ? 1 : 0;
        qInfo("%d false alarms in %d runs", alarms, runs);
        QCOMPARE_LT(alarms, runs / 20);
    }

    void driftCatchesAFallOfTenPoints() {
        Scenario scenario = passkey(60'000);
        scenario.events = {{20'000, SetRate{"A", 0.6}}};
        std::vector<double> lags;
        for (int number = 0; number < 200; ++number) {
            WatchedRun run(shared(scenario), number, WatchedRun::For::Result);
            run.advanceTo(20'000);
            const double before = run.view().readings[0].visitors();
            if (before < 5'000) continue; // a variant that is hardly shown has no firm belief to contradict
            while (!run.block().finished() && !alertOf(run.view(), Kind::Drift))
                run.advanceTo(run.position() + 250);
            QVERIFY2(alertOf(run.view(), Kind::Drift), qPrintable(QString("run %1 missed it").arg(number)));
            lags.push_back(run.view().readings[0].visitors() - before);
        }
        QCOMPARE_GT(lags.size(), 150U);
        std::ranges::sort(lags);
        qInfo("caught after a median of %.0f and at most %.0f of its users, in %zu runs", lags[lags.size() / 2],
              lags.back(), lags.size());
        QCOMPARE_LE(lags.back(), 1'500);
    }

    void driftClearsOnceTheBeliefHasCaughtUp() {
        Scenario scenario = Scenario::of(40'000, {{"A", 0.7}});
        scenario.experiment.memory = Window{4'000};
        scenario.events = {{20'000, SetRate{"A", 0.6}}};
        QVERIFY(alertOf(finish(scenario), Kind::Drift).value().until.has_value());
    }

    void dominanceAndRigidityComeWithAClearWinner() {
        Scenario scenario = spread(2, 0.5, 0.7, 30'000);
        QCOMPARE(alertOf(finish(scenario), Kind::Dominant).value().variant, 1U);
        QCOMPARE(alertOf(finish(scenario), Kind::Rigid).value().variant, 1U);
        scenario.experiment.policy = {FixedSplit()};
        scenario.experiment.memory = Window{5'000};
        QVERIFY(finish(scenario).alerts.empty());
    }

    void aBrokenPipelineStallsAndSticks() {
        Scenario scenario = passkey(8'000);
        scenario.events = {{5'000, Set<Feedback>{{.lostShare = 1}}}};
        QCOMPARE(alertOf(finish(scenario), Kind::Stalled).value().since, 6'000);
        QCOMPARE(alertOf(finish(scenario), Kind::Stuck).value().count, 3'000);
    }

    void batchesAreNoStall() {
        Scenario scenario = passkey(20'000);
        scenario.world.feedback.batchMinutes = 60;
        QVERIFY(!alertOf(finish(scenario), Kind::Stalled));
    }
};

QTEST_APPLESS_MAIN(AlertsTest)
#include "alerts_test.moc"
