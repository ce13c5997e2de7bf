#include <boost/math/special_functions/beta.hpp>

#include "core/bandit/chooser.h"
#include "core/posterior/ranking.h"
#include "tests/support/checks.h"

using namespace banditlab;

namespace {

constexpr int users = 40'000;

/// The share that each variant gets while the beliefs stand still.
std::vector<double> shares(const Policy& policy, const std::vector<Counts>& evidence,
                           std::vector<double>* chances = nullptr) {
    Beliefs beliefs(1, Beliefs::Log::Skip);
    std::vector<Member> members;
    for (const Counts& counts : evidence) {
        const VariantId variant = beliefs.addVariant(uniformPrior, counts, 0);
        const std::string name(1, static_cast<char>('A' + variant));
        members.push_back({{name}});
    }
    Chooser chooser({Stream(7)});
    chooser.configure(policy, beliefs, members);
    std::vector<double> result(evidence.size());
    for (UserCount user = 0; user < users; ++user) {
        VariantId choice = 0;
        chooser.choose(beliefs, user, {&choice, 1});
        result[choice] += 1.0 / users;
    }
    if (chances != nullptr) *chances = chooser.chances(beliefs, users);
    return result;
}

void compare(const std::vector<double>& actual, const std::vector<double>& expected) {
    QCOMPARE(actual.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
        CHECK_NEAR(actual[i], expected[i], 4 * std::sqrt(expected[i] * (1 - expected[i]) / users) + 1e-9);
}

const std::vector<Counts> passkeyCounts{{3244, 4625}, {1433, 2100}, {1396, 2022}};
const std::vector<double> passkeyChances{0.781138619376, 0.044129395767, 0.174731984857};

} // namespace

class PolicyTest : public QObject {
    Q_OBJECT

private slots:
    void eachPolicyChoosesByTheChancesThatItStates() {
        for (const Policy::Rule& rule : std::initializer_list<Policy::Rule>{
                 Thompson(), TopTwo(), FixedSplit{{{"A", 1}, {"B", 5}}}, EpsilonGreedy(), Ucb1()}) {
            std::vector<double> stated;
            const std::vector<double> shown =
                shares({rule, 0.03}, {{3244, 4625}, {1433, 2100}, {700, 1000}}, &stated);
            compare(shown, stated);
        }
    }

    void thompsonShowsEachByItsChance() { compare(shares({Thompson()}, passkeyCounts), passkeyChances); }

    void aFloorMixesInRandomChoices() {
        std::vector<double> expected = passkeyChances;
        for (double& share : expected) share = 0.1 + 0.7 * share;
        compare(shares({Thompson(), 0.1}, passkeyCounts), expected);
        compare(shares({Thompson(), 0.9}, passkeyCounts), {1.0 / 3, 1.0 / 3, 1.0 / 3});
    }

    void weightsAreKeptExactly() {
        const std::vector<double> floored =
            shares({FixedSplit{{{"A", 1}, {"B", 0}, {"C", 0}}}, 0.01}, passkeyCounts);
        CHECK_NEAR(floored[0], 0.98, 1.0 / users);
        CHECK_NEAR(floored[1], 0.01, 1.0 / users);
        CHECK_NEAR(shares({FixedSplit{{{"A", 3}, {"B", 1}}}}, passkeyCounts)[2], 2.0 / 6, 1.0 / users);
        QCOMPARE(shares({FixedSplit{{{"A", 0}, {"B", 1}, {"C", 1}}}}, passkeyCounts)[0], 0.0);
    }

    void greedyPoliciesBreakTiesAtRandom() {
        compare(shares({EpsilonGreedy{0.3}}, {{5, 10}, {1, 10}, {5, 10}}), {0.45, 0.1, 0.45});
        compare(shares({Ucb1()}, {{0, 0}, {9, 10}, {0, 0}, {0, 0}}), {1.0 / 3, 0, 1.0 / 3, 1.0 / 3});
    }

    void topTwoMatchesItsFormula() {
        std::vector<double> expected(3);
        for (std::size_t first = 0; first < 3; ++first)
            for (std::size_t shown = 0; shown < 3; ++shown)
                expected[shown] += passkeyChances[first] / 2 *
                                   (shown == first ? 1 : passkeyChances[shown] / (1 - passkeyChances[first]));
        compare(shares({TopTwo()}, passkeyCounts), expected);
    }

    void topTwoIsExactWhenRedrawingWouldTakeAges() {
        const std::vector<Counts> counts{{7000, 10'000}, {260, 440}, {2610, 4000}, {11, 38}};
        std::vector<Posterior> posteriors;
        for (const Counts& variant : counts) posteriors.emplace_back(uniformPrior.after(variant));
        const std::vector<double> chances = standings(posteriors).probBest;
        const double rest = chances[1] + chances[2] + chances[3];
        QCOMPARE_LT(rest, 1e-5);
        compare(shares({TopTwo()}, counts),
                {0.5, chances[1] / rest / 2, chances[2] / rest / 2, chances[3] / rest / 2});
    }

    // Beside a leader that is known almost exactly, a rival's chance is its own upper tail: here about 1e-37.
    void topTwoIsExactBeyondWhatAnIntegralResolves() {
        const double second = boost::math::ibetac(301.0, 601.0, 0.545);
        const double third = boost::math::ibetac(1401.0, 1801.0, 0.545);
        const double part = second / (second + third);
        compare(shares({TopTwo()}, {{5.45e9, 1e10}, {300, 900}, {1400, 3200}}),
                {0.5, part / 2, (1 - part) / 2});
    }
};

QTEST_APPLESS_MAIN(PolicyTest)
#include "policy_test.moc"
