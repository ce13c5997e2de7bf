#include "core/analysis/findings.h"

#include <random>

#include <rapidcheck.h>

#include "core/analysis/strata.h"
#include "core/report/analysis_charts.h"
#include "core/report/analysis_tables.h"
#include "core/report/verdict.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

namespace {

using Index = Dataset::Index;

Dataset simulate(Index variants, const MadeUpExperiment::Course& rate, const MadeUpExperiment::Course& visitors,
                 std::mt19937_64& random) {
    return MadeUpExperiment{variants, rate, visitors}.draw(random);
}

/// B is far better on desktops, and has this many conversions on phones, where A has 250.
Dataset byDevice(double phoneConversions) {
    constexpr Index none = Dataset::none;
    return {Metric(),
            {"A", "B"},
            {},
            {"desktop", "phone"},
            {{0, none, 0, Totals::ofRate(1000, 20'000)},
             {1, none, 0, Totals::ofRate(1400, 20'000)},
             {0, none, 1, Totals::ofRate(250, 5000)},
             {1, none, 1, Totals::ofRate(phoneConversions, 5000)}}};
}

Dataset twoWeeks() {
    constexpr Index none = Dataset::none;
    return {Metric(),
            {"A", "B"},
            {{"1", 0}, {"2", 7}},
            {},
            {{0, 0, none, Totals::ofRate(450, 5000)},
             {1, 0, none, Totals::ofRate(500, 5000)},
             {0, 1, none, Totals::ofRate(18, 1000)},
             {1, 1, none, Totals::ofRate(180, 9000)}}};
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    // B is a ninth better in both weeks, and worse in the sum.
    void simpsonsParadoxIsUndone() {
        const Findings findings = examine(twoWeeks(), {});
        QCOMPARE(findings.analysis.leader, 1);
        QCOMPARE(findings.pooled.value().winner, 0U);
        QCOMPARE(findings.analysis.variants[1].totals, Totals::ofRate(680, 14'000));
        CHECK_NEAR(
            findings.analysis.variants[1].evidence.mean() / findings.analysis.variants[0].evidence.mean(),
            10.0 / 9, 1e-8);
        CHECK_CONTAINS(allNotes(twoWeeks()), "By plain totals, A would win");
    }

    void segmentsConfoundAsDatesDo() {
        Dataset data = twoWeeks();
        data.periods.clear();
        data.segments = {"phone", "desktop"};
        for (Dataset::Cell& cell : data.cells) std::swap(cell.period, cell.segment);
        const Findings findings = examine(data, {});
        QVERIFY(findings.pooled);
        QCOMPARE(findings.segments[0].leader, 1U);
        QCOMPARE(findings.segments[1].leader, 1U);
        CHECK_NEAR(findings.segments[0].probBest, chanceToBeat(Beta{501, 4501}, Beta{451, 4551}), 1e-9);
    }

    void steadySharesNeedNoAdjustment() {
        std::mt19937_64 random(1);
        const Dataset data = simulate(
            3, [](Index, double time) { return 0.9 - 0.3 * time; },
            [](Index variant, double) { return 300 * (variant + 1); }, random);
        QVERIFY(!examine(data, {}).pooled);
        const std::vector<Totals> adjusted = Strata(data.cells, 3).adjustedTotals();
        QCOMPARE(adjusted.size(), 3U);
        for (std::size_t i = 0; i < adjusted.size(); ++i) {
            CHECK_NEAR(adjusted[i].sum, data.totals()[i].totals.sum, 0.01);
            CHECK_NEAR(adjusted[i].users, data.totals()[i].totals.users, 0.01);
        }
    }

    void aWinnerThatClearlyLosesInASegmentIsFlagged() {
        const Findings reversed = examine(byDevice(170), {});
        QCOMPARE(reversed.analysis.winner, 1U);
        QVERIFY(!reversed.adjustment.noise);
        QVERIFY(!reversed.segments[0].reversesLeader);
        QVERIFY(reversed.segments[1].reversesLeader);
        CHECK_CONTAINS(verdict(reversed).detail, "But B clearly loses to A in the segment phone.");
        QVERIFY(!examine(byDevice(225), {}).segments[1].reversesLeader);
    }

    void luckAmongManySegmentsIsSeldomFlagged() {
        std::mt19937_64 random(1);
        constexpr int trials = 400;
        int flagged = 0;
        for (int trial = 0; trial < trials; ++trial) {
            Dataset data =
                simulate(2, [](Index, double) { return 0.05; }, [](Index, double) { return 2'000; }, random);
            for (const Dataset::Period& period : std::exchange(data.periods, {}))
                data.segments.push_back(period.label);
            for (Dataset::Cell& cell : data.cells) std::swap(cell.period, cell.segment);
            flagged += std::ranges::any_of(examine(data, {}).segments, &SegmentResult::reversesLeader) ? 1 : 0;
        }
        QCOMPARE_LE(flagged, trials / 20);
    }

    void explainsSurprises() {
        const auto totals = [](const std::vector<NamedCounts>& counts) { return Dataset::ofCounts(counts); };
        CHECK_CONTAINS(allNotes(totals({{"A", {535, 10'000}}, {"B", {500, 10'000}}, {"C", {5, 100}}})),
                       "A has the best observed rate (5.3%), but C");
        CHECK_CONTAINS(allNotes(totals({{"A", {1, 20}}, {"B", {6, 20}}})), "with a uniform one B wins");
    }

    void anyDataCanBeDescribed() {
        QVERIFY(rc::check([] {
            std::mt19937_64 random(pick(0, 1'000));
            const Stream luck(pick(0, 1'000));
            const double scale = std::pow(10, pickReal(-0.5, 4));
            const double rate = std::array{0.0, 0.001, 0.3, 1.0}[pick(0, 3)];
            const auto variants = static_cast<Index>(pick(0, 4) == 0 ? 15 : pick(2, 4));
            Dataset data = simulate(
                variants, [&](Index, double time) { return rate * (1 - time * rate / 2); },
                [&](Index variant, double time) {
                    return scale * std::max(0.0, luck.child(variant).uniform(std::llround(time * 3)) - 0.4) * 9;
                },
                random);
            data.segments = {"x", "y"};
            for (Dataset::Cell& cell : data.cells) cell.segment = cell.period % 2;
            data.metric.goal = static_cast<Goal>(pick(0, 1));
            const Findings findings = examine(data, {});
            const std::string text = verdict(findings).detail + tableText(analysisTable(findings)) +
                                     tableText(segmentTable(findings, data));
            RC_ASSERT(text.find("nan") == std::string::npos);
            RC_ASSERT(text.find("inf") == std::string::npos);
            for (const AnalysisChartInfo& info : analysisCharts) {
                const Chart chart = analysisChart(info.kind, findings, data);
                RC_ASSERT(chart.x.range.width() > 0);
                RC_ASSERT(chart.y.range.width() > 0);
            }
        }));
    }
};

QTEST_APPLESS_MAIN(FindingsTest)
#include "findings_test.moc"
