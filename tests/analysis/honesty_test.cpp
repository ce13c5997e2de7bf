// How often a winner is named, in thousands of made-up experiments whose truth is known.
#include "tests/support/checks.h"
#include "tests/support/experiments.h"

using namespace banditlab;

namespace {

using Index = Dataset::Index;
using Course = MadeUpExperiment::Course;

constexpr int trials = 10'000;
const std::vector<double> lateDates{0.6, 0.25, 0.15};

Course steady(double value, double liftOfOthers = 0) {
    return [=](Index variant, double) { return value * (variant == 0 ? 1 : 1 + liftOfOthers); };
}

Course drifting(double from, double to) {
    return [=](Index, double time) { return std::lerp(from, to, time); };
}

Course ramp(double users) {
    return [=](Index variant, double time) { return users * (0.1 + 0.8 * (variant == 0 ? 1 - time : time)); };
}

double steps(Index variant, double time) {
    const double share = std::array{0.05, 0.5, 0.95}[static_cast<std::size_t>(time * 2.99)];
    return 20'000 * (variant == 0 ? 1 - share : share);
}

double thirdComesLate(Index variant, double time) {
    return variant < 2 || time > 0.7 ? 500 : 0;
}

} // namespace

class HonestyTest : public QObject {
    Q_OBJECT

private slots:
    void identicalVariantsWinNoMoreOftenThanOnTidyData_data() {
        QTest::addColumn<MadeUpExperiment>("experiment");
        const auto row = [](const char* name, const MadeUpExperiment& experiment) {
            QTest::newRow(name) << experiment;
        };
        row("10% to 4%", {2, drifting(0.10, 0.04), ramp(1'000)});
        row("10% to 9%, too little to see", {2, drifting(0.10, 0.09), ramp(1'000)});
        row("60% to 80%", {2, drifting(0.6, 0.8), ramp(1'000)});
        row("1% to 2%, four variants", {4, drifting(0.01, 0.02), ramp(1'000)});
        row("4% to 10%, a late third", {3, drifting(0.04, 0.10), thirdComesLate});
        row("20% noise", {2, steady(0.05), steady(5'000), 0.2});
        row("late dates and steps", {2, steady(0.05), steps, 0, lateDates});
        row("late dates and a ramp", {2, steady(0.05), ramp(20'000), 0, lateDates});
        row("late dates and a ramp, at 70%", {2, steady(0.7), ramp(2'000), 0, lateDates});
    }
    void identicalVariantsWinNoMoreOftenThanOnTidyData() {
        QFETCH(MadeUpExperiment, experiment);
        const double tidy =
            shareOfWins({experiment.variants, steady(experiment.rate(0, 0.5)), experiment.visitors}, trials)
                .pooled;
        const Wins untidy = shareOfWins(experiment, trials);
        qInfo("tidy and pooled %.1f%%; untidy and pooled %.1f%%; untidy, the verdict %.1f%%", 100 * tidy,
              100 * untidy.pooled, 100 * untidy.verdict);
        QCOMPARE_GT(untidy.pooled, tidy);
        QCOMPARE_LE(untidy.verdict, tidy + 2 * std::sqrt(2 * tidy * (1 - tidy) / trials));
    }

    // Among several, a winner needs a lead far out in the tail, where one pooled dispersion is only roughly
    // right.
    void noiseAmongFourVariantsSeldomMakesAWinner() {
        const Wins tidy = shareOfWins({4, steady(0.05), steady(5'000)}, trials);
        const Wins noisy = shareOfWins({4, steady(0.05), steady(5'000), 0.2}, trials);
        qInfo("tidy and pooled %.1f%%; untidy and pooled %.1f%%; untidy, the verdict %.1f%%", 100 * tidy.pooled,
              100 * noisy.pooled, 100 * noisy.verdict);
        QCOMPARE_GT(noisy.pooled, 2 * tidy.pooled); // the noise does mislead plain totals
        QCOMPARE_LE(noisy.verdict, 2 * tidy.pooled);
    }

    void aRampAloneDoesNotFavourTheVariantThatGainsTraffic() {
        const Wins wins = shareOfWins({2, drifting(0.04, 0.06), ramp(20'000)}, trials);
        qInfo("it wins %.1f%%", 100 * wins.lastVariant);
        QCOMPARE_LE(wins.lastVariant, 0.06); // 5%, and the 1% in which a lag seems evident
    }

    void aBetterVariantStillWins_data() {
        QTest::addColumn<MadeUpExperiment>("experiment");
        const auto row = [](const char* name, const MadeUpExperiment& experiment) {
            QTest::newRow(name) << experiment;
        };
        const auto falling = [](Index variant, double time) {
            return (0.12 - 0.06 * time) * (variant == 2 ? 1.5 : 1);
        };
        row("a late third, half as good again", {3, falling, thirdComesLate});
        row("40% better, through 20% noise", {2, steady(0.05, 0.4), steady(5'000), 0.2});
        row("15% better, with late dates and steps", {2, steady(0.05, 0.15), steps, 0, lateDates});
    }
    void aBetterVariantStillWins() {
        QFETCH(MadeUpExperiment, experiment);
        const Wins wins = shareOfWins(experiment, trials / 5);
        qInfo("the better variant wins %.1f%%", 100 * wins.lastVariant);
        QCOMPARE_GT(wins.lastVariant, 0.95);
    }

    void theLagIsFound() {
        std::mt19937_64 random(1);
        const auto heavyTraffic = [](Index variant, double time) { return 100 * steps(variant, time); };
        const MadeUpExperiment halving{
            2, steady(0.05), heavyTraffic, 0, {0.5, 0.25, 0.125, 0.0625, 0.03125, 0.03125}};
        const Dataset data = halving.draw(random);
        CHECK_NEAR(examine(data, {}).adjustment.late.value().lag, 0.5, 0.03);
        CHECK_CONTAINS(allNotes(data), "of the conversions seem to be dated after their visit");
    }

    void theChartOverTimeEndsAtTheVerdict() {
        std::mt19937_64 random(1);
        const Dataset data = MadeUpExperiment{2, steady(0.05, 0.05), steps, 0.3, lateDates}.draw(random);
        const Findings findings = examine(data, {});
        QVERIFY(findings.adjustment.late);
        QVERIFY(findings.adjustment.noise);
        CHECK_NEAR(findings.history.back().probBest[1], findings.analysis.variants[1].judgedChance(), 1e-9);
        CHECK_CONTAINS(allNotes(data), "wanders from period to period");
    }
};

QTEST_APPLESS_MAIN(HonestyTest)
#include "honesty_test.moc"
