#include <rapidcheck.h>

#include "core/base/number_text.h"
#include "core/numeric/interval.h"
#include "core/report/run_charts.h"
#include "core/report/run_summary.h"
#include "core/report/run_table.h"
#include "core/view/value_text.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

namespace {

Chart chartOf(RunChart kind, const RunView& view, const ChartOptions& options = {},
              const RunView* rival = nullptr) {
    IntervalCache intervals;
    return runChart(kind, view, rival, options, intervals);
}

std::string labels(const Axis& axis, int most) {
    std::string all;
    for (const Tick& tick : ticks(axis, most)) all += tick.label + " ";
    return all;
}

bool drawable(const Chart& chart) {
    const auto sound = [](const Series& series) {
        return std::ranges::is_sorted(series.points, {}, &Point::x) &&
               std::ranges::all_of(series.points,
                                   [](const Point& p) { return std::isfinite(p.x + p.y + p.base + p.value); });
    };
    return chart.x.range.width() > 0 && chart.y.range.width() > 0 && std::ranges::all_of(chart.series, sound);
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private slots:
    void nothingReadsAsCertainUnlessItIs() {
        QCOMPARE(percent(0), "0%");
        QCOMPARE(percent(0.0004), "<0.1%");
        QCOMPARE(percent(0.001), "0.1%");
        QCOMPARE(percent(0.99951), ">99.9%");
        QCOMPARE(percent(0.996, 0), ">99%");
        QCOMPARE(percent(1), "100%");
        QCOMPARE(chance(1), ">99.9%");
        QCOMPARE(chance(0), "<0.1%");
    }

    void smallAndNarrowFiguresGetTheirDigits() {
        QCOMPARE(rateText(0.7014), "70.1%");
        QCOMPARE(rateText(0.000043), "0.0043%");
        QCOMPARE(intervalText({0.699972, 0.700028}, Unit::Rate), "69.997% – 70.003%");
        QCOMPARE(grouped(-1234567.891, 2), "-1,234,567.89");
        QCOMPARE(plain(999.9999, 3), "1,000");
    }

    void ticksAreFewAndRound() {
        QCOMPARE(labels({{0, 1'001}}, 5), "0 500 1k ");
        QCOMPARE(labels({{0, 1e10}}, 5), "0 2B 4B 6B 8B 10B ");
        QCOMPARE(labels({{51'010, 51'290}}, 3), "51,100 51,200 ");
        QCOMPARE(labels({{0, 1}, Unit::Share}, 6), "0% 25% 50% 75% 100% ");
        QCOMPARE(labels({{0, 30}, Unit::Days}, 6), "0 7 14 21 28 ");
    }

    void onlyAStopRuleNamesAWinner() {
        Scenario scenario = spread(2, 0.1, 0.9, 1'000);
        QCOMPARE(runHeadline(viewAt(scenario, 1'000)).title, "V2 leads: >99% chance to be best.");
        scenario.experiment.stop = {{{StopCondition::ProbBest, 0.95}}};
        QCOMPARE(runHeadline(viewAt(scenario, 1'000)).title,
                 "The stop rule names V2 the winner, after 100 users.");
        scenario.experiment.stop = {{{StopCondition::Days, 1e-4}}};
        CHECK_CONTAINS(runHeadline(viewAt(scenario, 1'000)).title, "with no winner");
    }

    void aNewcomerIsNotPraised() {
        Scenario scenario = spread(2, 0.01, 0.05, 9'000);
        scenario.events = {{8'000, AddSimulatedVariant{{"New"}, 0.01}}};
        QCOMPARE(runHeadline(viewAt(scenario, 8'000)).title,
                 "New has too little data. Among the rest, V2 leads.");
    }

    void theRollingShareIsExact() {
        const RunView view = viewAt(passkey(30'000), 30'000);
        const double earlier = viewAt(passkey(30'000), 29'800).readings[1].visitors();
        QCOMPARE(chartOf(RunChart::Rolling, view, {.rollingWindow = 200}).series[1].points.back().value,
                 (view.readings[1].visitors() - earlier) / 200);
        QCOMPARE(chartOf(RunChart::Rolling, view, {.rollingWindow = 20}).title, "Share of the last 50 users");
    }

    void manyVariantsAreGrouped() {
        const Chart chart = chartOf(RunChart::Cumulative, viewAt(spread(40, 0.1, 0.5, 300), 300));
        QCOMPARE(chart.series.size(), 13U);
        QCOMPARE(chart.series.back().name, "28 others");
    }

    void hiddenRatesLeaveNoTrace() {
        Scenario scenario = passkey(500);
        scenario.events = {{100, SetRate{"A", 0.6}}};
        const RunView view = viewAt(scenario, 500);
        const auto dottedLines = [](const Chart& chart) {
            return std::ranges::count(chart.series, Series::Style::Dotted, &Series::style);
        };
        QCOMPARE(chartOf(RunChart::Cumulative, view).marks.size(), 1U);
        QCOMPARE(chartOf(RunChart::Posteriors, view).pins.size(), 3U);
        QCOMPARE(dottedLines(chartOf(RunChart::Estimate, view)), 3);
        for (const RunChartInfo& info : runCharts) {
            const Chart chart = chartOf(info.kind, view, {.hideTrueRates = true});
            if (chart.overTime) QVERIFY(chart.marks.empty());
            QVERIFY(chart.pins.empty());
            QCOMPARE(dottedLines(chart), 0);
        }
    }

    void anyRunCanBeDescribed() {
        QVERIFY(rc::check([] {
            const Scenario scenario = pickScenario();
            const UserCount users = pick(0, 3) == 0 ? pick(0, 3) : pick(0, 600);
            const auto view = std::make_shared<const RunView>(viewAt(scenario, users));
            const RunView rival = viewAt(pickScenario(), view->now.users());
            ChartOptions options{static_cast<TimeAxis>(pick(0, 1)), pick(1, 500)};
            if (pick(0, 1) == 1) options.timeZoom = options.rateZoom = Interval{0.25, 0.75};
            for (const RunChartInfo& info : runCharts)
                RC_ASSERT(drawable(chartOf(info.kind, *view, options, pick(0, 1) == 1 ? &rival : nullptr)));

            const Chart rolling = chartOf(RunChart::Rolling, *view);
            if (users > 0) RC_ASSERT(std::abs(rolling.series.back().points.back().y - 1) < 1e-9);
            const std::string text =
                runHeadline(*view).title + runHeadline(*view).detail + tableText(runTable(view));
            RC_ASSERT(text.find("nan") == std::string::npos);
            RC_ASSERT(text.find("inf") == std::string::npos);
        }));
    }
};

QTEST_APPLESS_MAIN(ReportTest)
#include "report_test.moc"
