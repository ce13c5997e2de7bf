#include "core/study/study.h"

#include <nlohmann/json.hpp>
#include <rapidcheck.h>

#include "core/base/whole_file.h"
#include "core/formats/scenario_json.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

namespace {

RunResult alone(const Scenario& scenario, std::int64_t run) {
    RunBlock block(shared(scenario), run, 1);
    block.advanceTo(scenario.users);
    return block.result(0);
}

void compare(const RunningMean& figure, const nlohmann::json& expected) {
    CHECK_NEAR(figure.mean(), expected["mean"],
               4 * std::hypot(figure.standardError(), expected["se"].get<double>()) + 2e-5);
}

} // namespace

class StudyTest : public QObject {
    Q_OBJECT

private slots:
    void matchesAnIndependentSimulator_data() {
        QTest::addColumn<QString>("text");
        for (const auto& expected : nlohmann::json::parse(readTextFile(TEST_DATA "scenario_figures.json")))
            QTest::newRow(expected["name"].get<std::string>().c_str())
                << QString::fromStdString(expected.dump());
    }
    void matchesAnIndependentSimulator() {
        QFETCH(QString, text);
        const auto expected = nlohmann::json::parse(text.toStdString());
        const Scenario scenario = readScenario(JsonNode(expected["scenario"]));
        const StudyFigures figures = runStudy({scenario}, {{0, 8'000'000 / scenario.users}, 2}).figures.front();
        compare(figures.regret, expected["expected_regret"]);
        QCOMPARE(figures.shares.size(), expected["share"].size());
        for (const auto& [name, share] : figures.shares) compare(share, expected["share"][name]);
        if (!expected.contains("stopped")) return;
        compare(figures.stopped, expected["stopped"]);
        compare(figures.users, expected["users"]);
    }

    void aRunIsTheSameInAnyBlock() {
        QVERIFY(rc::check([] {
            const Scenario scenario = pickScenario();
            const auto first = pick(0, 100);
            const auto runs = static_cast<std::size_t>(pick(2, 20));
            RunBlock block(shared(scenario), first, runs);
            block.advanceTo(scenario.users);
            for (const std::size_t run : {std::size_t{0}, runs / 2, runs - 1})
                RC_ASSERT(block.result(run) == alone(scenario, first + static_cast<std::int64_t>(run)));
        }));
    }

    void aRunIsTheSameOnEveryInstructionSet() {
        QVERIFY(rc::check([] {
            const Scenario scenario = pickScenario();
            const RunResult best = alone(scenario, 0);
            bool same = true;
            onEveryInstructionSet([&] { same = same && alone(scenario, 0) == best; });
            RC_ASSERT(same);
        }));
    }

    void threadsChangeNoBit() {
        const StudyFigures one = runStudy({passkey(1'000)}, {{0, 333}, 1}).figures.front();
        for (const unsigned threads : {2, 7}) {
            const StudyFigures many = runStudy({passkey(1'000)}, {{0, 333}, threads}).figures.front();
            QCOMPARE(many.regret, one.regret);
            QCOMPARE(many.conversions, one.conversions);
            QCOMPARE(many.shares, one.shares);
        }
    }

    void policiesMeetTheSameUsers() {
        Scenario thompson = spread(2, 0.3, 0.3, 2'000);
        Scenario fixed = thompson;
        fixed.experiment.policy = {FixedSplit()};
        fixed.seed = 1'234;
        const StudyDifference difference = runStudy({thompson, fixed}, {{0, 50}, 1}).differences.front();
        QCOMPARE(difference.conversions.mean(), 0);
        QCOMPARE(difference.conversions.deviation(), 0);
    }

    void aComparisonNeverReopensARunThatWouldHaveEnded() {
        Scenario first = spread(2, 0.1, 0.9, 2'000);
        first.experiment.policy = {FixedSplit()};
        first.experiment.stop = {{{StopCondition::ProbBest, 0.95}}};
        Scenario second = first;
        second.events = {{500, Set<StopRule>{}}};
        QCOMPARE(runStudy({first, second}, {{0, 20}, 1}).differences[0].regret.mean(), 0.0);
    }

    void differentTrueRatesAreNoticed() {
        QVERIFY(runStudy({passkey(10), passkey(20)}, {{0, 1}}).sameRates);
        QVERIFY(!runStudy({passkey(10), spread(3, 0.1, 0.2, 10)}, {{0, 1}}).sameRates);
    }

    void stoppingEarlyIsNoGainInAComparison() {
        Scenario stopping = passkey(5'000);
        stopping.experiment.stop = {{{StopCondition::ProbBest, 0.6}}, 50};
        const Study study = runStudy({passkey(5'000), stopping}, {{0, 500}, 2});
        QCOMPARE_LT(study.figures[1].regret.mean(), study.figures[0].regret.mean() / 5);
        QCOMPARE_GT(study.differences[0].regret.mean(), 0);
    }
};

QTEST_APPLESS_MAIN(StudyTest)
#include "study_test.moc"
