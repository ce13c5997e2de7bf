// When a test on the server stops, and what it then ships. Every test runs on both stores.
#include "core/service/results.h"
#include "tests/support/checks.h"
#include "tests/support/service_fixture.h"

namespace banditlab {

using namespace std::chrono_literals;

class StoppingTest : public ServiceFixture {
    Q_OBJECT

private slots:
    void onlyTheStopRuleNamesAWinner() {
        Service service = server();
        service.create(specOf(R"({"stop": {"prob_best": 0.99, "min_users": 1000, "check_every": 500}})"));
        record(service, "A", 0, 10, 400);
        record(service, "B", 400, 200, 599);
        const Json before = resultsJson(*service.state("t"));
        QCOMPARE_GT(before["variants"][1]["prob_best"], 0.9999);
        QVERIFY(before.at("winner").is_null());
        QVERIFY(before.at("stop").is_null());
        record(service, "B", 999, 0, 1);
        const Json after = resultsJson(*service.state("t"));
        QCOMPARE(after["winner"], "B");
        QCOMPARE(after["stop"]["users"], 1'000);
    }

    void aTestShorterThanItsWindowStillStops() {
        Service service = server();
        service.create(specOf(R"({"stop": {"prob_best": 0.99}})"));
        for (int user = 0; user < 200; ++user)
            if (assign(service, user).variant == "B") report(service, user, true);
        CHECK_CONTAINS(testHeadline(*service.state("t")).title, "No outcome counts yet: 200 users");
        now_ += 1h;
        QCOMPARE(resultsJson(*service.state("t"))["winner"], "B");
    }

    void aBrokenSplitShipsNothing() {
        Service service = server();
        service.create(specOf(
            R"({"policy": {"kind": "fixed"}, "stop": {"prob_best": 0.95, "min_users": 800, "then": "ship"}})"));
        record(service, "A", 0, 10, 600);
        record(service, "B", 600, 100, 200);
        QVERIFY(!service.state("t")->run.stop);
        QCOMPARE_EQ(service.state("t")->allocation[0], 0.5);
    }

    void aDeadlineWaitsForThoseWhoCameBeforeIt() {
        Service service = server();
        service.create(specOf(R"({"attribution_minutes": 2880, "stop": {"days": 1, "then": "ship"}})"));
        for (int user = 0; user < 200; ++user)
            if (assign(service, user).variant == "B") report(service, user, true);
        now_ += 47h;
        assign(service, 200); // those who come after it do not hold it up
        QVERIFY(!service.state("t")->run.stop);
        now_ += 1h;
        QCOMPARE(service.state("t")->allocation[1], 1);
    }

    void aDeadlineShipsNothingOnABrokenSplit() {
        Service service = server();
        service.create(specOf(R"({"policy": {"kind": "fixed"}, "stop": {"days": 1, "then": "ship"}})"));
        record(service, "A", 0, 10, 600);
        now_ += 25h;
        record(service, "B", 600, 100, 200);
        QCOMPARE(service.state("t")->allocation[1], 0.5);
    }

    void whatAnEarlierVersionShippedStaysShipped() {
        const auto shipsAtOnce = [](const std::string& lines) {
            RunningTest test(specOf(R"({"attribution_minutes": 2880, "stop": {"days": 1, "then": "ship"}})"),
                             0);
            test.read("t0\na0\na1\n" + lines + "t86400000\n");
            return test.hasShipped();
        };
        QVERIFY(shipsAtOnce(""));
        QVERIFY(!shipsAtOnce("w\n"));
    }

    void aDeadlineThatPassedBeforeAnUpgradeWaitsToo() {
        const std::unique_ptr<Store> old = store();
        const TestSpec spec = specOf(R"({"attribution_minutes": 2880, "stop": {"days": 1, "then": "ship"}})");
        old->create("t", writeTestSpec(spec).dump(), now_);
        old->apply(std::array{Store::Batch{.test = old->find("t")->id, .now = now_, .lines = "a0\na1\n"}});
        now_ += 25h;
        Service upgraded = server();
        QVERIFY(!upgraded.state("t")->run.stop);
        now_ += 24h;
        QVERIFY(upgraded.state("t")->run.stop);
    }

    void whatATeamDoesAfterTheStopDoesNotTakeBackTheWinner() {
        Service service = server();
        service.create(specOf(
            R"({"policy": {"kind": "fixed"}, "stop": {"prob_best": 0.99, "min_users": 800, "then": "ship"}})"));
        record(service, "A", 0, 10, 400);
        record(service, "B", 400, 200, 400);
        record(service, "A", 800, 10, 400);
        QVERIFY_THROWS_EXCEPTION(Conflict, service.change("t", AddVariant{{"C"}}));
        QCOMPARE(resultsJson(*service.state("t"))["winner"], "B");
    }
};

} // namespace banditlab

QTEST_GUILESS_MAIN(banditlab::StoppingTest)
#include "stopping_test.moc"
