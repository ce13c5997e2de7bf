#include <numeric>

#include <boost/math/constants/constants.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <rapidcheck.h>

#include "core/posterior/lift.h"
#include "core/posterior/p_values.h"
#include "core/posterior/ranking.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

namespace {

using boost::math::double_constants::pi;

constexpr double tolerance = 1e-8;

double normalCdf(double z) {
    return std::erfc(-z / boost::math::double_constants::root_two) / 2;
}

double normalDensity(double z) {
    return std::exp(-z * z / 2) / std::sqrt(2 * pi);
}

// With each scaled by its rate, the first's share of the two is a Beta.
double ratioCdf(Gamma top, Gamma bottom, double ratio) {
    const double odds = ratio * top.rate / bottom.rate;
    return odds < 1 ? boost::math::ibeta(top.shape, bottom.shape, odds / (1 + odds))
                    : boost::math::ibetac(bottom.shape, top.shape, 1 / (1 + odds));
}

// E[max(other - own, 0)]. A Gamma's density times its value is the mean times that of one more shape.
double lossAgainst(Gamma own, Gamma other) {
    return other.mean() * ratioCdf(own, {other.shape + 1, other.rate}, 1) -
           own.mean() * ratioCdf({own.shape + 1, own.rate}, other, 1);
}

double pickSize(double lowestPower, double highestPower) {
    return std::pow(10, pickReal(lowestPower, highestPower));
}

Gamma gammaWith(double shape, double mean) {
    return {shape, shape / mean};
}

// Wild ones seldom overlap, so this one is put near another.
Gamma pickNear(Gamma other) {
    const double shape = std::max(0.5, other.shape * pickSize(-3, 0));
    return gammaWith(shape, other.mean() * std::exp(pickReal(-3, 3) / std::sqrt(shape)));
}

Normal pickNear(Normal other) {
    const double deviation = other.deviation * pickSize(0, 3);
    return {other.centre + pickReal(-4, 4) * deviation, deviation};
}

Totals totalsOf(std::initializer_list<double> values, double zeros = 0) {
    Totals totals{.users = zeros};
    for (const double value : values) totals += Totals::ofOneUser(value);
    return totals;
}

} // namespace

class AmountsTest : public QObject {
    Q_OBJECT

private slots:
    void twoGammasMatchTheClosedForms() {
        QVERIFY(rc::check([] {
            const Gamma first = gammaWith(pickSize(-0.3, 9), pickSize(-6, 9));
            const Gamma second = pickNear(first);
            const std::vector<Posterior> both{first, second};
            const double scale = std::max(first.mean(), second.mean());

            const Standings highest = standings(both);
            RC_ASSERT(std::abs(highest.probBest[1] - ratioCdf(first, second, 1)) < tolerance);
            RC_ASSERT(std::abs(highest.expectedLoss[0] - lossAgainst(first, second)) < tolerance * scale);
            const Standings lowest = standings(both, Goal::Lowest);
            RC_ASSERT(std::abs(lowest.probBest[0] - ratioCdf(first, second, 1)) < tolerance);
            RC_ASSERT(std::abs(lowest.expectedLoss[0] - lossAgainst(second, first)) < tolerance * scale);

            const auto [median, interval] = lift(Distribution(second), Distribution(first));
            RC_ASSERT(std::abs(ratioCdf(second, first, 1 + median) - 0.5) < tolerance);
            RC_ASSERT(std::abs(ratioCdf(second, first, 1 + interval.low) - 0.025) < tolerance);
            RC_ASSERT(std::abs(ratioCdf(second, first, 1 + interval.high) - 0.975) < tolerance);
        }));
    }

    // The lowest of exponentials is each in proportion to its rate, and is exponential at the sum of the rates.
    void manyExponentialsMatchTheClosedForms() {
        const std::vector<Posterior> all{Gamma{1, 0.001}, Gamma{1, 0.999}, Gamma{1, 2}, Gamma{1, 7},
                                         Gamma{1, 90}};
        const Standings lowest = standings(all, Goal::Lowest);
        for (std::size_t i = 0; i < all.size(); ++i) {
            CHECK_NEAR(lowest.probBest[i], std::get<Gamma>(all[i]).rate / 100, tolerance);
            CHECK_NEAR(lowest.expectedLoss[i], meanOf(all[i]) - 0.01, tolerance);
        }
        // The best of the others has the rate 10, so its ratio to the leader is below r in r / (9 + r) of
        // cases.
        CHECK_NEAR(valueRemaining(all, 4, Goal::Lowest), 1 - 9.0 / 19, tolerance);
        // The mean of the highest of four is 1 + 1/2 + 1/3 + 1/4.
        CHECK_NEAR(standings(std::vector<Posterior>(4, Gamma{1, 1})).expectedLoss[0], 13.0 / 12, tolerance);
    }

    void twoNormalsMatchTheClosedForms() {
        QVERIFY(rc::check([] {
            const double deviation = pickSize(-6, 6);
            const Normal first{deviation * pickReal(-1, 1) * pickSize(0, 6), deviation};
            const Normal second = pickNear(first);
            const double spread = std::hypot(first.deviation, second.deviation);
            for (const Goal goal : {Goal::Highest, Goal::Lowest}) {
                const double z = signOf(goal) * (second.centre - first.centre) / spread;
                const Standings ranked = standings(std::vector<Posterior>{first, second}, goal);
                RC_ASSERT(std::abs(ranked.probBest[1] - normalCdf(z)) < tolerance);
                const double loss = spread * (normalDensity(z) + z * normalCdf(z));
                RC_ASSERT(std::abs(ranked.expectedLoss[0] - loss) <
                          tolerance * (spread + std::abs(first.centre)));
            }
        }));
    }

    // The mean of the highest of three standard normals is 3 / (2 sqrt(pi)).
    void threeNormalsMatchTheClosedForm() {
        for (const Goal goal : {Goal::Highest, Goal::Lowest})
            CHECK_NEAR(standings(std::vector<Posterior>(3, Normal{-5, 2}), goal).expectedLoss[0],
                       3 / std::sqrt(pi), tolerance);
    }

    // While the control's sign is sure, the variant less a multiple of the control is normal (Fieller).
    void aNormalLiftMatchesTheClosedForm() {
        QVERIFY(rc::check([] {
            const double size = pickSize(-4, 6);
            const double sign = pick(0, 1) == 0 ? 1 : -1;
            const Normal control{sign * size, size * pickSize(-5, -1)};
            const Normal variant = pickNear(control);
            const auto cdf = [&](double lift) {
                const double ratio = 1 + sign * lift;
                return normalCdf((ratio * control.centre - variant.centre) /
                                 std::hypot(variant.deviation, ratio * control.deviation));
            };
            const auto [median, interval] = lift(Distribution(variant), Distribution(control));
            RC_ASSERT(std::abs(cdf(median) - 0.5) < tolerance);
            RC_ASSERT(std::abs(cdf(interval.low) - 0.025) < tolerance);
            RC_ASSERT(std::abs(cdf(interval.high) - 0.975) < tolerance);
        }));
    }

    // The lift is then a Cauchy variable, moved by 1 either way with the control's sign.
    void aControlOfUnknownSignGivesAWideLift() {
        const auto cdf = [](double lift) {
            return 0.5 + (std::atan(lift + 1) + std::atan(lift - 1)) / (2 * pi);
        };
        const auto [median, interval] = lift(Distribution(Normal{0, 3}), Distribution(Normal{0, 3}));
        CHECK_NEAR(median, 0, tolerance);
        CHECK_NEAR(cdf(interval.low), 0.025, tolerance);
        CHECK_NEAR(cdf(interval.high), 0.975, tolerance);
    }

    void densitiesAndQuantilesAreTheTextbookOnes() {
        CHECK_NEAR(densityOf(Gamma{3, 2})(1.5), 9 * std::exp(-3), 1e-12);
        CHECK_NEAR(densityOf(Normal{-1, 2})(1), normalDensity(1) / 2, 1e-12);
        CHECK_NEAR(Distribution(Gamma{1, 4}).quantile(0.9), std::log(10) / 4, tolerance);
        CHECK_NEAR(Distribution(Normal{-1, 2}).chanceAbove(2), normalCdf(-1.5), tolerance);
    }

    // The typical large value is (100 + 900 + 400) / 60. With it, A has 101 users.
    void anAmountGetsOneImaginaryLargeOrder() {
        const auto posteriors =
            posteriorsOf(std::array{totalsOf({10, 30}, 98), totalsOf({20}, 49)}, MetricKind::Amount, {});
        const double large = 70.0 / 3;
        const double mean = (40 + large) / 101;
        const double variance = ((1'000 + large * large) / 101 - mean * mean) / 102;
        CHECK_NEAR(meanOf(posteriors[0]), mean, 1e-14);
        CHECK_NEAR(std::get<Gamma>(posteriors[0]).shape, mean * mean / variance, 1e-12);
    }

    // The variances are 1 and 16, and so 8.5 pooled.
    void aSignedAmountTakesTheLargerVariance() {
        const auto posteriors = posteriorsOf(std::array{totalsOf({-3, -2, -1}), totalsOf({-3, 1, 5})},
                                             MetricKind::SignedAmount, {});
        CHECK_NEAR(meanOf(posteriors[0]), -2, 1e-14);
        CHECK_NEAR(std::get<Normal>(posteriors[0]).deviation, std::sqrt(8.5 / 3), 1e-14);
        CHECK_NEAR(std::get<Normal>(posteriors[1]).deviation, std::sqrt(16.0 / 3), 1e-14);
    }

    // With those variances, the means are 3 apart and their difference has the variance 24.5 / 3.
    void thePValueOfAmountsAllowsForEachVariance() {
        CHECK_NEAR(equalMeansPValue(std::array{totalsOf({-3, -2, -1}), totalsOf({-3, 1, 5}), Totals()},
                                    MetricKind::SignedAmount),
                   2 * normalCdf(-3 / std::sqrt(24.5 / 3)), 1e-12);
    }

    void aSignedVariantWithNoUsersSitsAtTheOverallMean() {
        const auto posteriors =
            posteriorsOf(std::array{totalsOf({-49, -51}), Totals()}, MetricKind::SignedAmount, {});
        QCOMPARE(meanOf(posteriors[1]), -50);
    }

    // No users, no orders and one price for all are among them.
    void anyTotalsGiveCoherentFigures() {
        QVERIFY(rc::check([] {
            const MetricKind kind = pick(0, 1) == 0 ? MetricKind::Amount : MetricKind::SignedAmount;
            const double price = pickSize(-6, 9);
            std::vector<Totals> variants(pick(2, 12));
            for (Totals& variant : variants) {
                const double sign = kind == MetricKind::Amount || pick(0, 1) == 0 ? 1 : -1;
                for (auto groups = pick(0, 3); groups > 0; --groups) {
                    const std::array values{0.0, price, sign * price * pickSize(-3, 3)};
                    variant += Totals::ofOneUser(values[pick(0, 2)]).weighted(std::round(pickSize(0, 9.5)));
                }
            }
            const std::vector<Posterior> posteriors = posteriorsOf(variants, kind, {});
            for (const Goal goal : {Goal::Highest, Goal::Lowest}) {
                const Standings ranked = standings(posteriors, goal);
                RC_ASSERT(std::abs(std::reduce(ranked.probBest.begin(), ranked.probBest.end()) - 1) <
                          tolerance);
                RC_ASSERT(ranked.probBest[0] <= chanceToBeat(posteriors[0], posteriors[1], goal) + tolerance);
                RC_ASSERT(std::isfinite(valueRemaining(posteriors, ranked.leader, goal)));
            }
            const auto [median, interval] = lift(Distribution(posteriors[0]), Distribution(posteriors[1]));
            RC_ASSERT(interval.low <= median);
            RC_ASSERT(median <= interval.high);
            RC_ASSERT(std::isfinite(interval.width()));
        }));
    }
};

QTEST_APPLESS_MAIN(AmountsTest)
#include "amounts_test.moc"
