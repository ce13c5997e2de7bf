// Who takes part in a verdict, which variant is the control, and when a split withholds the winner.
#include "core/analysis/control.h"
#include "core/report/analysis_charts.h"
#include "core/report/analysis_tables.h"
#include "core/report/verdict.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"

using namespace banditlab;

namespace {

constexpr Dataset::Index none = Dataset::none;

Dataset totals(const std::vector<NamedCounts>& counts) {
    return Dataset::ofCounts(counts);
}

Dataset dated(std::vector<std::string> variants, std::vector<Dataset::Cell> cells) {
    return {Metric(), std::move(variants), {{"1", 1}, {"2", 2}, {"3", 3}}, {}, std::move(cells)};
}

} // namespace

class JudgingTest : public QObject {
    Q_OBJECT

private slots:
    void anUnseenVariantNeitherWinsNorBlocks() {
        const Dataset data = totals({{"A", {100, 5000}}, {"B", {125, 5000}}, {"New", {0, 0}}});
        const Findings findings = examine(data, {.threshold = 0.9});
        const double chanceOfB = chanceToBeat(Beta{126, 4876}, Beta{101, 4901});
        QCOMPARE(findings.analysis.winner, 1U);
        QCOMPARE(findings.priors.jeffreys, 1U);
        QCOMPARE_GT(findings.analysis.variants[2].amongAll.probBest, 0.95);
        CHECK_NEAR(findings.analysis.variants[1].judgedChance(), chanceOfB, 1e-9);

        // All that people read agrees with the headline.
        QCOMPARE(verdict(findings).title, "B wins: 95.4% chance to be best.");
        QCOMPARE(analysisTable(findings).row(1).cells.back(), "95.4%");
        QCOMPARE(analysisTable(findings).row(2).cells.back(), "too little data");
        CHECK_CONTAINS(nextStep(findings.analysis), "95% to B, 5% to A.");
        const Chart chart = analysisChart(AnalysisChart::ProbBest, findings, data);
        QCOMPARE(chart.series.size(), 2);
        CHECK_NEAR(chart.series.front().points.front().x, chanceOfB, 1e-9);
        CHECK_CONTAINS(allNotes(data), "New is not judged: no visitors.");
    }

    void aHandfulOfVisitorsIsJudgedOnlyAmongItsLike() {
        const auto winner = [](Counts small, double others) {
            const Counts other{others / 10, others};
            return analyse(totals({{"A", other}, {"B", other}, {"C", small}}), {}).winner;
        };
        QCOMPARE(winner({15, 34}, 680), std::nullopt);
        QCOMPARE(winner({15, 34}, 679), 2U);
        QCOMPARE(winner({40, 99}, 1e6), std::nullopt);
        QCOMPARE(winner({40, 100}, 1e6), 2U);
    }

    void oneJudgedVariantIsNoWinner() {
        const Findings findings = examine(totals({{"A", {500, 5000}}, {"B", {0, 30}}}), {});
        QVERIFY(!findings.analysis.winner);
        CHECK_CONTAINS(verdict(findings).detail, "Only A can be judged");
        QCOMPARE(analysisTable(findings).row(0).cells.back(), "–");
    }

    void aVariantAloneOnItsDayIsLeftAside() {
        const Findings findings = examine(dated({"A", "B", "QA"}, {{2, 0, none, Totals::ofRate(190, 200)},
                                                                   {0, 1, none, Totals::ofRate(100, 2000)},
                                                                   {1, 1, none, Totals::ofRate(150, 2000)}}),
                                          {});
        QCOMPARE(findings.analysis.variants[2].eligibility, Eligibility::Apart);
        QCOMPARE(findings.analysis.winner, 1U);
        QVERIFY(!findings.pooled);
    }

    void ofTwoGroupsThatNeverMetTheLargerIsJudged() {
        const Dataset data = dated({"A", "B", "C", "D", "E"}, {{0, 0, none, Totals::ofRate(90, 500)},
                                                               {1, 0, none, Totals::ofRate(95, 500)},
                                                               {2, 1, none, Totals::ofRate(50, 1000)},
                                                               {3, 1, none, Totals::ofRate(50, 1000)},
                                                               {3, 2, none, Totals::ofRate(50, 1000)},
                                                               {4, 2, none, Totals::ofRate(150, 1000)}});
        QCOMPARE(examine(data, {}).analysis.winner, 4U);
        CHECK_CONTAINS(allNotes(data), "A and B are not judged: no date in common");
    }

    void variantsThatNeverMetHaveNoWinner() {
        const Findings findings = examine(dated({"A", "B"}, {{0, 0, none, Totals::ofRate(50, 1000)},
                                                             {1, 1, none, Totals::ofRate(150, 1000)}}),
                                          {});
        QVERIFY(!findings.analysis.winner);
        CHECK_CONTAINS(verdict(findings).title, "never ran at the same time");
    }

    void aPlannedSplitThatIsBrokenWithholdsTheWinner() {
        const std::vector<NamedCounts> counts{{"A", {100, 1000}}, {"B", {300, 1500}}};
        QVERIFY(analyse(Dataset::ofCounts(counts), {}).winner);
        QVERIFY(analyse(Dataset::ofCounts(counts), {}).split.uneven);
        QVERIFY(analyse(Dataset::ofCounts(counts), {.split = {10, 15}}).winner);
        QVERIFY(!analyse(Dataset::ofCounts(counts), {.split = {1, 1}}).winner);
    }

    void soDoesANearlyEvenOneThatCannotBeChance() {
        Dataset data = totals({{"A", {2500, 50'000}}, {"B", {2500, 46'500}}, {"QA", {1, 20}}});
        CHECK_CONTAINS(verdict(examine(data, {})).title, "nearly even, but too uneven to be chance");
        QCOMPARE(examine(data, {}).analysis.winner, std::nullopt);
        QCOMPARE(examine(data, {.anySplit = true}).analysis.winner, 1U);
        QCOMPARE(examine(data, {.split = {500, 465, 0.2}}).analysis.winner, 1U);
        data.provenance.visitorsAreUsers = false; // one person sees many impressions, so their counts vary more
        QCOMPARE(examine(data, {}).analysis.winner, 1U);
    }

    void sharesThatMoveWereNotMeantToBeEven() {
        const Dataset data = dated({"A", "B"}, {{0, 0, none, Totals::ofRate(400, 8000)},
                                                {1, 0, none, Totals::ofRate(100, 2000)},
                                                {0, 1, none, Totals::ofRate(150, 3000)},
                                                {1, 1, none, Totals::ofRate(350, 7000)}});
        QVERIFY(!examine(data, {}).analysis.split.mismatch);
    }

    void aFaultThatStartsLaterIsCaughtToo() {
        const Dataset data = dated({"A", "B"}, {{0, 0, none, Totals::ofRate(500, 10'000)},
                                                {1, 0, none, Totals::ofRate(500, 10'000)},
                                                {0, 1, none, Totals::ofRate(2500, 50'000)},
                                                {1, 1, none, Totals::ofRate(2500, 44'000)},
                                                {0, 2, none, Totals::ofRate(1, 20)},
                                                {1, 2, none, Totals::ofRate(1, 12)}});
        QVERIFY(examine(data, {}).analysis.split.mismatch);
        CHECK_CONTAINS(nextStep(examine(data, {}).analysis), "Explain the split");
    }

    void aRetiredVariantNeitherLeadsNorDwarfsTheRest() {
        const auto leader = [](Counts second, Counts third) {
            const Dataset data = totals({{"Old", {1800, 2000}}, {"B", second}, {"C", third}});
            return examine(data, {}, {}, std::array{std::size_t{0}}).analysis.leader;
        };
        QCOMPARE(leader({2, 50}, {9, 50}), 2U);
        QCOMPARE_NE(leader({0, 0}, {0, 0}), 0U);
    }

    void aSmallVariantThatHoldsUpAWinnerIsNamed() {
        const Findings findings =
            examine(totals({{"A", {1400, 28'000}}, {"B", {1624, 28'000}}, {"C", {7, 120}}}), {});
        QVERIFY(!findings.analysis.winner);
        CHECK_CONTAINS(verdict(findings).detail,
                       "Too little is known about C to rule it out. Among the rest, B wins.");
    }

    void theControlIsFoundByItsName_data() {
        QTest::addColumn<QString>("names");
        QTest::addColumn<QString>("control");
        const auto row = [](const char* names, const char* control) {
            QTest::newRow(names) << names << control;
        };
        row("x|Control|y", "Control");
        row("Test Group|Control Group", "Control Group");
        row("new|ctrl_v2", "ctrl_v2");
        row("A|ControlGroup", "ControlGroup");
        row("candidate|BASELINE", "BASELINE");
        row("Parental control|Original", "Original");
        row("non-control|control 1", "control 1");
        row("Banner|No banner", "No banner");
        row("No. 5|Notice|A", "A");
        row("Cruise control B|Cruise control A", "Cruise control B");
        row("B|A", "A");
        row("Variant B|Variant A", "Variant A");
        row("1|0", "0");
        row("9.5|9.0", "9.5");
        row("uncontrolled|other|!", "uncontrolled");
    }
    void theControlIsFoundByItsName() {
        QFETCH(QString, names);
        QFETCH(QString, control);
        std::vector<NamedCounts> variants;
        for (const QString& name : names.split('|')) variants.push_back({name.toStdString(), {1, 9}});
        QCOMPARE(asQString(variants[guessControl(totals(variants).variants)].name), control);
        QCOMPARE(analyse(Dataset::ofCounts(variants), {.control = variants.back().name}).control,
                 variants.size() - 1);
    }
};

QTEST_APPLESS_MAIN(JudgingTest)
#include "judging_test.moc"
