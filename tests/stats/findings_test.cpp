#include "core/stats/findings.h"

#include <random>

#include <rapidcheck.h>

#include "core/report/analysis_charts.h"
#include "core/report/analysis_report.h"
#include "core/stats/strata.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

namespace {

using Index = Dataset::Index;
using Plan = std::function<double(Index variant, double time)>; // time runs from 0 to 1

constexpr Index days = 14;

Dataset simulate(Index variants, const Plan& rate, const Plan& visitors, std::mt19937_64& random) {
    Dataset data;
    for (Index variant = 0; variant < variants; ++variant)
        data.variants.emplace_back(1, static_cast<char>('A' + variant));
    for (Index day = 0; day < days; ++day) {
        data.periods.push_back({std::to_string(day), static_cast<double>(day)});
        for (Index variant = 0; variant < variants; ++variant) {
            const double time = day / (days - 1.0);
            const auto shown = static_cast<int>(visitors(variant, time));
            const auto converted = std::binomial_distribution(shown, rate(variant, time))(random);
            data.cells.push_back(
                {variant, day, Dataset::none, {static_cast<double>(converted), static_cast<double>(shown)}});
        }
    }
    return data;
}

struct Wins {
    double pooled = 0;
    double verdict = 0;
};

constexpr int trials = 80'000;

Wins shareOfWins(Index variants, const Plan& rate, const Plan& visitors, bool adjust = true) {
    std::mt19937_64 random(1);
    const auto wins = [](const std::vector<Counts>& counts) {
        return winnerOf(standings(posteriorsOf(counts, uniformPrior)), counts, {}) ? 1.0 / trials : 0;
    };
    Wins shares;
    for (int trial = 0; trial < trials; ++trial) {
        const Dataset data = simulate(variants, rate, visitors, random);
        const std::vector<Counts> sums = sumByVariant(data.cells, variants);
        shares.pooled += wins(sums);
        if (!adjust) continue;
        const Adjustment adjustment = adjustmentFor(data.cells, variants, {});
        shares.verdict += wins(adjustment.counts.empty() ? sums : adjustment.counts);
    }
    return shares;
}

double shifting(Index variant, double time) {
    return 100 + 800 * (variant == 0 ? 1 - time : time);
}

double thirdComesLate(Index variant, double time) {
    return variant < 2 || time > 0.7 ? 500 : 0;
}

Dataset twoWeeks() {
    constexpr Index none = Dataset::none;
    return {{"A", "B"},
            {{"1", 0}, {"2", 7}},
            {},
            {{0, 0, none, {450, 5000}},
             {1, 0, none, {500, 5000}},
             {0, 1, none, {18, 1000}},
             {1, 1, none, {180, 9000}}}};
}

std::string allNotes(const Dataset& data, const AnalysisOptions& options = {}) {
    std::string all;
    for (const std::string& note : notes(examine(data, options), data)) all += note;
    return all;
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    // B is a ninth better in both weeks, and worse in the sum.
    void simpsonsParadoxIsUndone() {
        const Findings findings = examine(twoWeeks(), {});
        QVERIFY(findings.analysis.leader == 1 && findings.pooled->winner == 0U);
        QVERIFY(findings.analysis.variants[1].counts == (Counts{680, 14'000}));
        CHECK_NEAR(
            findings.analysis.variants[1].evidence.rate() / findings.analysis.variants[0].evidence.rate(),
            10.0 / 9, 1e-8);
        CHECK_CONTAINS(allNotes(twoWeeks()), "By plain totals, A would win");
    }

    void segmentsConfoundAsDatesDo() {
        Dataset data = twoWeeks();
        data.periods.clear();
        data.segments = {"phone", "desktop"};
        for (Dataset::Cell& cell : data.cells) std::swap(cell.period, cell.segment);
        const Findings findings = examine(data, {});
        QVERIFY(findings.pooled && findings.segments[0].leader == 1U && findings.segments[1].leader == 1U);
        CHECK_NEAR(findings.segments[0].probBest, chanceToBeat({501, 4501}, {451, 4551}), 1e-9);
    }

    void steadySharesNeedNoAdjustment() {
        std::mt19937_64 random(1);
        const Dataset data = simulate(
            3, [](Index, double time) { return 0.9 - 0.3 * time; },
            [](Index variant, double) { return 300 * (variant + 1); }, random);
        QVERIFY(!examine(data, {}).pooled);
        for (std::size_t i = 0; const Counts& adjusted : Strata(data.cells, 3).adjustedCounts()) {
            CHECK_NEAR(adjusted.conversions, data.totals()[i].counts.conversions, 0.01);
            CHECK_NEAR(adjusted.visitors, data.totals()[i++].counts.visitors, 0.01);
        }
    }

    void identicalVariantsWinNoMoreOftenThanOnSteadyData_data() {
        QTest::addColumn<Index>("variants");
        QTest::addColumn<double>("from");
        QTest::addColumn<double>("to");
        QTest::addColumn<bool>("late");
        QTest::newRow("10% to 4%") << 2U << 0.10 << 0.04 << false;
        QTest::newRow("10% to 9%, too little to see") << 2U << 0.10 << 0.09 << false;
        QTest::newRow("60% to 80%") << 2U << 0.6 << 0.8 << false;
        QTest::newRow("1% to 2%, four variants") << 4U << 0.01 << 0.02 << false;
        QTest::newRow("4% to 10%, a late third") << 3U << 0.04 << 0.10 << true;
    }
    void identicalVariantsWinNoMoreOftenThanOnSteadyData() {
        QFETCH(Index, variants);
        QFETCH(double, from);
        QFETCH(double, to);
        QFETCH(bool, late);
        const Plan traffic = late ? thirdComesLate : shifting;
        const double steady =
            shareOfWins(variants, [&](Index, double) { return (from + to) / 2; }, traffic, false).pooled;
        const Wins drifting =
            shareOfWins(variants, [&](Index, double time) { return std::lerp(from, to, time); }, traffic);
        qInfo("steady and pooled %.1f%%; drifting and pooled %.1f%%; drifting, the verdict %.1f%%",
              100 * steady, 100 * drifting.pooled, 100 * drifting.verdict);
        QVERIFY(drifting.pooled > steady);
        QVERIFY(drifting.verdict <= steady + 2 * std::sqrt(2 * steady * (1 - steady) / trials));
    }

    void aLateVariantThatIsBetterStillWins() {
        const Wins wins = shareOfWins(
            3, [](Index variant, double time) { return (0.12 - 0.06 * time) * (variant == 2 ? 1.5 : 1); },
            thirdComesLate);
        qInfo("pooled %.1f%%; the verdict %.1f%%", 100 * wins.pooled, 100 * wins.verdict);
        QVERIFY(wins.verdict > 0.95);
    }

    void variantsThatNeverMetHaveNoWinner() {
        std::mt19937_64 random(1);
        const Dataset data = simulate(
            2, [](Index, double time) { return 0.05 + 0.1 * time; },
            [](Index variant, double time) { return (variant == 0) == (time < 0.5) ? 1'000 : 0; }, random);
        const Findings findings = examine(data, {});
        QVERIFY(!findings.analysis.winner && findings.pooled->winner);
        CHECK_CONTAINS(verdict(findings).detail, "while shown beside another");
    }

    void explainsSurprises() {
        const auto totals = [](std::vector<NamedCounts> counts) { return Dataset::of(counts); };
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
            const Findings findings = examine(data, {.goal = static_cast<Goal>(pick(0, 1))});
            const std::string text = verdict(findings).detail + tableText(analysisTable(findings)) +
                                     tableText(segmentTable(findings, data));
            RC_ASSERT(text.find("nan") == std::string::npos && text.find("inf") == std::string::npos);
            for (const AnalysisChartInfo& info : analysisCharts) {
                const Chart chart = analysisChart(info.kind, findings, data);
                RC_ASSERT(chart.x.range.width() > 0 && chart.y.range.width() > 0);
            }
        }));
    }
};

QTEST_APPLESS_MAIN(FindingsTest)
#include "findings_test.moc"
