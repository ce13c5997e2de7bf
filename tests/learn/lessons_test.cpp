#include <nlohmann/json.hpp>
#include <rapidcheck.h>

#include "core/learn/game.h"
#include "core/learn/lesson_figures.h"
#include "core/learn/lesson_file.h"
#include "core/report/served_user_chart.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

namespace banditlab {
namespace {

std::string smallLesson(const char* patch = "{}") {
    nlohmann::json lesson = nlohmann::json::parse(R"({"format": 1, "title": "T", "runs": 50,
        "scenario": {"users": 300, "variants": [{"name": "A", "rate": 0.1}, {"name": "B", "rate": 0.3}]},
        "branches": {"Even": {"policy": {"kind": "fixed"}}},
        "figures": {"lost": {"compare": ["Even"], "path": "/studies/0/expected_regret/mean", "above": 29.9, "below": 30.1}},
        "steps": [{"title": "S", "text": "It gives up {lost}.", "run": "Even", "show": ["regret"]}]})");
    lesson.merge_patch(nlohmann::json::parse(patch));
    return lesson.dump();
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void figuresComeFromTheEngineAndClaimsAreChecked() {
        const Lesson sound = parseLesson(smallLesson());
        CHECK_NEAR(computeFigures(sound).at("lost"), 150 * 0.2, 1e-9);
        QVERIFY(falseClaims(sound, computeFigures(sound)).empty());
        const Lesson wrong = parseLesson(smallLesson(R"({"figures": {"lost": {"below": 20}}})"));
        CHECK_CONTAINS(falseClaims(wrong, computeFigures(wrong)).at(0), "lost is below 20, but it is 30");
    }

    void aFaultIsNamedByItsPath_data() {
        QTest::addColumn<QString>("patch");
        QTest::addColumn<QString>("message");
        for (const auto& [patch, message] :
             {std::pair{R"({"steps": []})", "steps: give from 1"},
              {R"({"steps": [{"title": "S", "text": "{x}", "run": "Even", "show": ["regret"]}]})",
               "steps[0].text: {x} is not"},
              {R"({"steps": [{"title": "S", "text": "", "run": "Odd", "show": ["regret"]}]})",
               "steps[0].run: \"Odd\" is not"},
              {R"({"steps": [{"title": "S", "text": "", "run": "Even", "show": ["table"]}]})",
               "steps[0].show: show from 1"},
              {R"({"steps": [{"title": "S", "text": "", "run": "Even", "show": ["pie"]}]})",
               "steps[0].show[0]"},
              {R"({"steps": [{"title": "S", "text": "", "run": "Even", "show": ["lift"], "reveal": true}]})",
               "no earlier step"},
              {R"({"branches": {"Even": {"users": -1}}})", "scenario with branches.Even.users"},
              {R"({"steps": [{"title": "S", "text": "", "run": "Even", "show": ["lift"], "to": 301}]})",
               "steps[0].to"},
              {R"({"figures": {"lost": {"path": "/studies/0/regret/mean"}}})", "has conversions, "},
              {R"({"figures": {"lost": {"path": "/nothing"}}})",
               "figures.lost: the command's JSON has no number"},
              {R"({"figures": {"lost": {"above": "gained"}}})", "figures.lost.above"},
              {R"({"figures": {"lost": {"lead": "A", "quantile": 0.5}}})", "figures.lost.lead"}})
            QTest::newRow(message) << patch << message;
    }

    void aFaultIsNamedByItsPath() {
        QFETCH(QString, patch);
        QFETCH(QString, message);
        CHECK_CONTAINS(refusalOf([&] { computeFigures(parseLesson(smallLesson(qPrintable(patch)))); }),
                       message);
    }

    void aTurnHoldsTheDrawsThatMadeTheChoice() {
        QVERIFY(rc::check([] {
            const UserCount users = pick(1, 400);
            const RunView view = viewAt(passkey(500), users);
            const auto& [before, draws, outcome] = *view.lastServed;
            RC_ASSERT(before == viewAt(passkey(500), users - 1).now.reading);
            RC_ASSERT(std::ranges::max_element(draws) - draws.begin() == outcome.variant());
            const Counts learnt =
                view.readings[outcome.variant()].seen - before.variants[outcome.variant()].seen;
            RC_ASSERT(learnt == (Counts{outcome.kind() == Outcome::Conversion ? 1.0 : 0.0, 1}));
            const Chart end = servedUserChart(view, 1, false);
            RC_ASSERT(end.draws[outcome.variant()].wins);
            RC_ASSERT(end.draws[outcome.variant()].y == 0);
        }));
    }

    void anyTurnCanBeActedOut() {
        QVERIFY(rc::check([] {
            const Scenario scenario = pickScenario();
            const RunView view = viewAt(scenario, pick(1, scenario.users));
            RC_PRE(view.lastServed.has_value());
            RC_ASSERT(servedUserChart(view, pickReal(0, 1), false).story.starts_with("User "));
        }));
    }

    void aPlayerWhoCopiesTheBanditMeetsTheSameUsers() {
        Game copy(7);
        const Scenario world = *copy.bandit().scenario;
        for (UserCount user = 1; user <= Game::users; ++user) {
            QVERIFY(!copy.isOver());
            QCOMPARE(copy.table().row(0).cells.back(), "?");
            QVERIFY(copy.charts().front().pins.empty());
            copy.show(viewAt(world, user).lastServed->outcome.variant());
        }
        QVERIFY(copy.isOver());
        QCOMPARE(copy.player().readings, copy.bandit().readings);
        QCOMPARE(copy.player().now.regret, copy.bandit().now.regret);
    }

    void alwaysShowingTheBestBeatsNearlyEveryRun() {
        Game game(3);
        const std::vector<double> rates = game.player().now.trueRates;
        while (!game.isOver())
            game.show(static_cast<VariantId>(std::ranges::max_element(rates) - rates.begin()));
        QCOMPARE(game.player().now.regret, 0);
        QCOMPARE_GT(game.standing(), 0.99);
    }
};

} // namespace banditlab

QTEST_APPLESS_MAIN(banditlab::LessonsTest)
#include "lessons_test.moc"
