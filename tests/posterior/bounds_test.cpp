#include "core/posterior/bounds.h"

#include "core/posterior/lift.h"
#include "core/posterior/ranking.h"
#include "core/random/stream.h"
#include "tests/support/checks.h"

using namespace banditlab;

namespace {

/// A few variants within a few deviations of each other, where a proof is hardest.
std::vector<Beta> closeRace(Stream random) {
    const double rate = std::array{0.001, 0.04, 0.3, 0.7, 0.99}[random.index(0, 5)];
    const double size = std::pow(10, 5 * random.uniform(1));
    std::vector<Beta> posteriors;
    for (std::size_t i = 0; i < 2 + random.index(2, 3); ++i) {
        const Stream own = random.child(i + 10);
        const double visitors = size * std::pow(30, own.uniform(0));
        const double conversions =
            std::clamp(visitors * rate + 5 * (own.uniform(1) - 0.5) * std::sqrt(visitors * rate * (1 - rate)),
                       0.0, visitors);
        posteriors.push_back(Beta{0.5, 0.5}.after({conversions, visitors}));
    }
    return posteriors;
}

} // namespace

class BoundsTest : public QObject {
    Q_OBJECT

private slots:
    // The threshold is the exact figure itself, which is the hardest one that must not be ruled out.
    void aThresholdThatIsMetIsNeverRuledOut() {
        for (std::uint64_t seed = 0; seed < 5'000; ++seed) {
            const std::vector<Beta> race = closeRace(Stream(seed));
            const std::vector<Posterior> posteriors(race.begin(), race.end());
            const Standings exact = standings(posteriors);
            QVERIFY(!surelyNoneReaches(race, exact.probBest[exact.leader]));
            QVERIFY(!surelyAllLoseMore(race, exact.expectedLoss[exact.leader]));
            const double remaining = valueRemaining(posteriors, exact.leader, Goal::Highest);
            QVERIFY(!surelyMoreRemains(race, remaining));
            QCOMPARE(valueRemainingIsWithin(posteriors, exact.leader, 0.05), remaining <= 0.05);
        }
    }

    void aThresholdOutOfReachIsRuledOut() {
        const std::vector<Beta> passkey{{3245, 1382}, {1434, 668}, {1397, 627}};
        QVERIFY(surelyNoneReaches(passkey, 0.9));
        QVERIFY(surelyAllLoseMore(passkey, 0.0005));
        QVERIFY(surelyMoreRemains(passkey, 0.01));
    }
};

QTEST_APPLESS_MAIN(BoundsTest)
#include "bounds_test.moc"
