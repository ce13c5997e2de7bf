#include <algorithm>
#include <numeric>

#include <boost/math/special_functions/beta.hpp>

#include "core/posterior/distribution.h"
#include "core/random/beta_sampler.h"
#include "tests/support/checks.h"

using namespace banditlab;

namespace {

/// `rounds` draws from each shape, round by round. Lane i has the seed firstSeed + i.
std::vector<double> drawOdds(const std::vector<Beta>& shapes, int rounds, std::uint64_t firstSeed = 0) {
    BetaSampler sampler;
    Lanes<double> alphas(paddedLanes(shapes.size()), spareShape);
    Lanes<double> betas = alphas;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        sampler.addLane(Stream(firstSeed + i));
        alphas[i] = shapes[i].alpha;
        betas[i] = shapes[i].beta;
    }
    std::vector<double> odds;
    for (int round = 0; round < rounds; ++round) {
        sampler.draw(alphas, betas, 0, shapes.size());
        odds.insert(odds.end(), sampler.odds().begin(), sampler.odds().begin() + std::ssize(shapes));
    }
    return odds;
}

double boostCdf(Beta shape, double odds) {
    return odds < 1 ? boost::math::ibeta(shape.alpha, shape.beta, odds / (1 + odds))
                    : boost::math::ibetac(shape.beta, shape.alpha, 1 / (1 + odds));
}

const std::vector<Beta> mixedShapes{{1, 1},     {0.01, 5},  {3e9, 7e9}, {0.5, 0.5},   {40, 2},    {1e7, 0.2},
                                    {2e6, 2e6}, {1.5, 900}, {7, 7},     {0.99, 1e10}, {300, 100}, {1, 2},
                                    {1e4, 1e4}, {2, 0.01},  {12, 5},    {1e10, 3},    {60, 60},   {1, 1}};

} // namespace

class SamplerTest : public QObject {
    Q_OBJECT

private slots:
    void followsBoostsCdf_data() {
        QTest::addColumn<double>("alpha");
        QTest::addColumn<double>("beta");
        for (const auto& [alpha, beta] : std::vector<Beta>{{0.01, 0.01},
                                                           {0.01, 1e10},
                                                           {0.3, 7},
                                                           {0.5, 0.5},
                                                           {1e3, 0.9},
                                                           {1, 1},
                                                           {1, 1e10},
                                                           {1.2, 3},
                                                           {9, 4},
                                                           {70, 30},
                                                           {3245, 1382},
                                                           {30, 1e7},
                                                           {9e5, 1e10},
                                                           {1.1e6, 2e6},
                                                           {1e10, 1e10},
                                                           {1e10, 2}})
            QTest::addRow("%g, %g", alpha, beta) << alpha << beta;
    }
    // Four million draws are counted between quantiles that reach one in 100,000 on either side.
    void followsBoostsCdf() {
        QFETCH(double, alpha);
        QFETCH(double, beta);
        const Beta shape{alpha, beta};
        const Distribution distribution(shape);
        std::vector<double> edges;
        for (const double level : {1e-5, 1e-4, 1e-3, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.499})
            for (const double logit :
                 {distribution.positionQuantile(level), distribution.positionQuantile(1 - level)})
                if (std::abs(logit) < 400) edges.push_back(std::exp(logit));
        std::ranges::sort(edges);

        const std::vector<double> odds = drawOdds(std::vector(64, shape), 62'500);
        std::vector<double> counts(edges.size() + 1);
        for (const double draw : odds) ++counts[std::ranges::upper_bound(edges, draw) - edges.begin()];
        QVERIFY(std::ranges::all_of(odds, [](double draw) { return std::isfinite(draw) && draw > 0; }));

        double below = 0;
        double statistic = 0;
        for (std::size_t bin = 0; bin < counts.size(); ++bin) {
            const double upTo = bin < edges.size() ? boostCdf(shape, edges[bin]) : 1;
            const double expected = (upTo - below) * static_cast<double>(odds.size());
            below = upTo;
            CHECK_NEAR(counts[bin], expected, 4.5 * std::sqrt(expected));
            statistic += std::pow(counts[bin] - expected, 2) / expected;
        }
        const double chiSquarePValue =
            boost::math::gamma_q(static_cast<double>(edges.size()) / 2, statistic / 2);
        QCOMPARE_GT(chiSquarePValue, 1e-4);
    }

    void hugeShapesDoNotTie() {
        std::vector<double> odds = drawOdds(std::vector(16, Beta{7e9, 3e9}), 64);
        std::ranges::sort(odds);
        QVERIFY(std::ranges::adjacent_find(odds) == odds.end());
    }

    void aLaneIgnoresItsNeighbours() {
        const std::vector<double> together = drawOdds(mixedShapes, 500);
        for (std::size_t lane = 0; lane < mixedShapes.size(); ++lane) {
            const std::vector<double> alone = drawOdds({mixedShapes[lane]}, 500, lane);
            for (std::size_t round = 0; round < 500; ++round) // QCOMPARE would forgive the last few bits
                QCOMPARE_EQ(alone.at(round), together.at(round * mixedShapes.size() + lane));
        }
    }

    void everyInstructionSetGivesTheSameBits() {
        const std::vector<double> best = drawOdds(mixedShapes, 2'000);
        onEveryInstructionSet([&] { QCOMPARE(drawOdds(mixedShapes, 2'000), best); });
    }
};

QTEST_APPLESS_MAIN(SamplerTest)
#include "sampler_test.moc"
