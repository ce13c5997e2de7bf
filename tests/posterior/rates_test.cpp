#include <numeric>

#include <boost/math/special_functions/beta.hpp>
#include <nlohmann/json.hpp>
#include <rapidcheck.h>

#include "core/analysis/analysis.h"
#include "core/base/whole_file.h"
#include "core/posterior/p_values.h"
#include "core/posterior/ranking.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

namespace {

// For a whole alpha, the chance to beat another Beta is a finite sum.
double closedForm(Beta challenger, Beta control) {
    const auto logBeta = [](long double a, long double b) {
        return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b);
    };
    long double sum = 0;
    for (int i = 0; i < challenger.alpha; ++i)
        sum += std::exp(logBeta(control.alpha + i, control.beta + challenger.beta) -
                        std::log(challenger.beta + i) - logBeta(1 + i, challenger.beta) -
                        logBeta(control.alpha, control.beta));
    return static_cast<double>(sum);
}

Beta pickAnyShape() {
    return {std::pow(10, pickReal(-2, 10)), std::pow(10, pickReal(-2, 10))};
}

// Wild shapes seldom overlap, so this one is put near another.
Beta pickNear(Beta other) {
    const double scale = std::pow(10, pickReal(-3, 0));
    const double alpha = std::max(0.01, other.alpha * scale);
    return {std::max(0.01, alpha + pickReal(-2, 2) * std::sqrt(alpha)), std::max(0.01, other.beta * scale)};
}

} // namespace

class RatesTest : public QObject {
    Q_OBJECT

private slots:
    // The figures come from high-order quadrature in another program.
    void matchIndependentFigures() {
        const auto cases = nlohmann::json::parse(readTextFile(TEST_DATA "posteriors.json"));
        QCOMPARE(cases.size(), 21U);
        for (const auto& expected : cases) {
            std::vector<NamedCounts> counts;
            for (const auto& variant : expected["variants"])
                counts.push_back({variant["name"], {variant["conversions"], variant["visitors"]}});
            const Analysis analysis =
                analyse(Dataset::ofCounts(counts), {{expected["prior"]["alpha"], expected["prior"]["beta"]}});
            if (expected.contains("value_remaining"))
                CHECK_NEAR(analysis.valueRemainingAmongAll, expected["value_remaining"], 1e-7);
            for (std::size_t i = 0; const auto& want : expected["variants"]) {
                const VariantFigures& got = analysis.variants[i++];
                CHECK_NEAR(got.amongAll.probBest, want["prob_best"], 1e-9);
                CHECK_NEAR(got.amongAll.expectedLoss, want["expected_loss"],
                           1e-12 + 1e-9 * meanOf(got.posterior));
                CHECK_NEAR(got.interval.low, want["interval"][0], 1e-11 + 1e-7 * got.interval.width());
                CHECK_NEAR(got.interval.high, want["interval"][1], 1e-11 + 1e-7 * got.interval.width());
                if (want.contains("prob_beats_control"))
                    CHECK_NEAR(*got.probBeatsControl, want["prob_beats_control"], 1e-9);
                if (!want.contains("lift_interval")) continue;
                CHECK_NEAR(got.lift->interval.low, want["lift_interval"][0], 1e-6);
                CHECK_NEAR(got.lift->interval.high, want["lift_interval"][1], 1e-6);
            }
        }
    }

    void chanceToBeatMatchesTheClosedForm() {
        QVERIFY(rc::check([] {
            const Beta challenger{std::round(std::pow(10, pickReal(0, 3))), std::pow(10, pickReal(-2, 6))};
            const Beta control = pickNear({challenger.alpha * 30, challenger.beta * 30});
            RC_ASSERT(std::abs(chanceToBeat(challenger, control) - closedForm(challenger, control)) < 1e-9);
        }));
    }

    void quantilesInvertBoostsCdf() {
        QVERIFY(rc::check([] {
            const Beta shape = pickAnyShape();
            const double level = pickReal(0.02, 0.98);
            const double logit = Distribution(shape).positionQuantile(level);
            const double cdf = logit < 0
                                   ? boost::math::ibeta(shape.alpha, shape.beta, 1 / (1 + std::exp(-logit)))
                                   : boost::math::ibetac(shape.beta, shape.alpha, 1 / (1 + std::exp(logit)));
            RC_ASSERT(std::abs(cdf - level) < 1e-8);
        }));
    }

    void anyShapesGiveCoherentFigures() {
        QVERIFY(rc::check([] {
            const Beta first = pickAnyShape();
            std::vector<Posterior> shapes{first};
            for (auto more = pick(1, 12); more > 0; --more)
                shapes.emplace_back(pick(0, 3) == 0 ? pickAnyShape() : pickNear(first));
            for (const Goal goal : {Goal::Highest, Goal::Lowest}) {
                const Standings ranked = standings(shapes, goal);
                RC_ASSERT(std::abs(std::reduce(ranked.probBest.begin(), ranked.probBest.end()) - 1) < 1e-9);
                RC_ASSERT(ranked.probBest[0] <= chanceToBeat(shapes[0], shapes[1], goal) + 1e-9);
                const double remaining = valueRemaining(shapes, ranked.leader, goal);
                RC_ASSERT(std::isfinite(remaining));
                RC_ASSERT((ranked.probBest[ranked.leader] < 0.951 || remaining < 1e-9));
            }
            const auto [median, interval] = lift(Distribution(shapes[0]), Distribution(shapes[1]));
            RC_ASSERT(-1 <= interval.low);
            RC_ASSERT(interval.low <= median);
            RC_ASSERT(median <= interval.high);
            RC_ASSERT(std::isfinite(interval.high));
        }));
    }

    void identicalVariantsShareTheChance_data() {
        QTest::addColumn<double>("alpha");
        QTest::addColumn<double>("beta");
        QTest::newRow("the smallest prior") << 0.01 << 0.01;
        QTest::newRow("flat") << 1.0 << 1.0;
        QTest::newRow("none in ten billion") << 0.01 << 1e10;
        QTest::newRow("all of ten billion") << 1e10 << 1.0;
        QTest::newRow("half of ten billion") << 5e9 << 5e9;
    }
    void identicalVariantsShareTheChance() {
        QFETCH(double, alpha);
        QFETCH(double, beta);
        for (const int count : {2, 7, 5'000}) {
            const Standings ranked = standings(std::vector<Posterior>(count, Beta{alpha, beta}));
            CHECK_NEAR(ranked.probBest.back(), 1.0 / count, 1e-9);
            QVERIFY(ranked.tied);
            QCOMPARE(ranked.leader, 0);
        }
    }

    // With two flat beliefs, P(ratio <= r) is r / 2 below 1, and 1 - 1 / (2r) above.
    void ratiosOfFlatBeliefsAreKnown() {
        const auto [median, interval] = lift(Distribution(uniformPrior), Distribution(uniformPrior));
        CHECK_NEAR(interval.low, -0.95, 1e-7);
        CHECK_NEAR(median, 0, 1e-7);
        CHECK_NEAR(interval.high, 19, 1e-6);
        const std::vector<Posterior> flat{uniformPrior, uniformPrior};
        CHECK_NEAR(valueRemaining(flat, 0), 9, 1e-6);
        CHECK_NEAR(valueRemaining(flat, 0, Goal::Lowest), 0.9, 1e-7);
        CHECK_NEAR(standings(flat, Goal::Lowest).expectedLoss[0], 1.0 / 6, 1e-10);
    }

    void lowerIsBetterCountsFailures() {
        QCOMPARE(analyse(Dataset::ofCounts({{"A", {90, 100}}, {"B", {0, 100}}}, Goal::Lowest), {}).winner, 1U);
        QVERIFY(!analyse(Dataset::ofCounts({{"A", {990, 1000}}, {"B", {0, 4}}}, Goal::Lowest), {}).winner);
    }

    // With one degree of freedom the p-value is erfc(sqrt(statistic / 2)); with two, exp(-statistic / 2).
    void chiSquareMatchesHandWork() {
        CHECK_NEAR(equalMeansPValue(std::array{Totals::ofRate(10, 100), Totals::ofRate(15, 100), Totals()}),
                   std::erfc(std::sqrt(4.0 / 7)), 1e-12);
        CHECK_NEAR(splitPValue(std::array{6.0, 6.0, 0.0}, std::array{1.0, 1.0, 1.0}), std::exp(-3), 1e-12);
        QCOMPARE(splitPValue(std::vector(5'000, 10.0), std::vector(5'000, 0.1)), 1.0);
    }
};

QTEST_APPLESS_MAIN(RatesTest)
#include "rates_test.moc"
