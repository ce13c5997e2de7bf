// What any store must do, through the Splitter, with a clock that the test moves. Every test runs on both
// stores.
#include <filesystem>

#include "core/splitter/results.h"
#include "core/splitter/splitter.h"
#include "core/stores/stores.h"
#include "tests/support/checks.h"
#include "tests/support/servers.h"

namespace banditlab {
namespace {

using namespace std::chrono_literals;
using Kind = Splitter::Visit::Kind;
using Verdict = Store::Verdict;

TestSpec specOf(const char* patch = "{}") {
    nlohmann::json json =
        nlohmann::json::parse(R"({"name": "t", "variants": ["A", "B"], "attribution_minutes": 10})");
    json.merge_patch(nlohmann::json::parse(patch));
    return readTestSpec(JsonNode(json));
}

std::vector<Splitter::Receipt> serve(Splitter& splitter, std::vector<Splitter::Visit> visits) {
    Splitter::Order order{"t", std::move(visits)};
    splitter.serve({&order, 1});
    if (order.fault) std::rethrow_exception(order.fault);
    return order.receipts;
}

Splitter::Receipt assign(Splitter& splitter, int user) {
    return serve(splitter, {{Kind::Assignment, std::to_string(user)}}).front();
}

Verdict report(Splitter& splitter, int user, bool converted) {
    return serve(splitter, {{.kind = Kind::Outcome, .user = std::to_string(user), .converted = converted}})
        .front()
        .verdict;
}

/// Users from `first` on, with their outcomes: the first `conversions` of them convert.
void record(Splitter& splitter, const std::string& variant, int first, int conversions, int users) {
    std::vector<Splitter::Visit> visits;
    for (int i = 0; i < users; ++i)
        visits.push_back({Kind::Event, std::to_string(first + i), "", variant, i < conversions});
    serve(splitter, visits);
}

Counts settled(Splitter& splitter) {
    const std::vector<VariantReading> readings = splitter.state("t")->run.readings;
    return std::transform_reduce(readings.begin(), readings.end(), Counts{}, std::plus{},
                                 [](const VariantReading& variant) { return variant.seen; });
}

} // namespace

class ContractTest : public QObject {
    Q_OBJECT

    std::optional<RedisProcess> redis_;
    std::optional<QTemporaryDir> folder_;
    journal::Time now_;
    std::uint64_t seed_ = 0;

    std::unique_ptr<Store> store() {
        return redis_ ? openRedis(redis_->url().toStdString())
                      : openSqlite(folder_->filePath("db").toStdString());
    }
    Splitter server() {
        return Splitter(store(), [this] { return now_; }, seed_ += 100);
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<bool>("onRedis");
        QTest::newRow("sqlite") << false;
        QTest::newRow("redis") << true;
    }

    void init() {
        QFETCH_GLOBAL(bool, onRedis);
        redis_.reset();
        if (onRedis) redis_.emplace();
        folder_.emplace();
        now_ = std::chrono::sys_days(std::chrono::March / 1 / 2020);
        seed_ = 0;
    }

    void aUserKeepsTheirVariantOnEveryServer() {
        Splitter first = server();
        Splitter second = server();
        first.create(specOf());
        for (int user = 0; user < 40; ++user) {
            const Splitter::Receipt given = assign(first, user);
            const Splitter::Receipt again = assign(second, user);
            QVERIFY(given.verdict == Verdict::Arrived && again.verdict == Verdict::Duplicate &&
                    given.variant == again.variant);
        }
        QCOMPARE(second.state("t")->run.now.users(), 40);
    }

    void anOutcomeCountsOnce() {
        Splitter splitter = server();
        splitter.create(specOf(R"({"reports_failures": true})"));
        const std::string other = assign(splitter, 1).variant == "A" ? "B" : "A";
        QVERIFY(report(splitter, 1, true) == Verdict::Reported &&
                report(splitter, 1, true) == Verdict::Duplicate);
        QVERIFY(report(splitter, 1, false) == Verdict::Conflict &&
                report(splitter, 2, true) == Verdict::Unknown);
        QVERIFY(serve(splitter, {{Kind::Event, "1", "", other, true}}).front().verdict == Verdict::Conflict);
        record(splitter, "A", 10, 2, 5);
        record(splitter, "A", 10, 2, 5);
        now_ += 1h;
        QVERIFY(settled(splitter) == (Counts{3, 6}));
    }

    void earlyConversionsWaitForTheirWindow() {
        Splitter splitter = server();
        splitter.create(specOf());
        for (int user = 0; user < 100; ++user) assign(splitter, user);
        now_ += 10min - 1ms;
        for (int user = 0; user < 10; ++user) QVERIFY(report(splitter, user, true) == Verdict::Reported);
        const auto young = splitter.state("t");
        QVERIFY(settled(splitter) == Counts() &&
                young->pendingConversions[0] + young->pendingConversions[1] == 10);
        CHECK_NEAR(young->allocation[0], 0.5, 1e-9);
        now_ += 1ms;
        QVERIFY(settled(splitter) == (Counts{10, 100}) && splitter.state("t")->pendingConversions[0] == 0);
        now_ -= 5min; // a server whose clock is behind cannot reopen it
        QVERIFY(report(splitter, 50, true) == Verdict::Late);
    }

    void variantsComeAndGo() {
        Splitter splitter = server();
        splitter.create(specOf());
        record(splitter, "A", 0, 0, 1);
        splitter.change("t", AddVariant{{"C"}});
        splitter.change("t", RemoveVariant{"A"});
        splitter.change("t", RemoveVariant{"B"});
        QVERIFY(assign(splitter, 0).retired && assign(splitter, 0).variant == "A" &&
                assign(splitter, 1).variant == "C");
        CHECK_CONTAINS(refusalOf([&] { splitter.change("t", RemoveVariant{"C"}); }), "the last variant");
        QVERIFY_THROWS_EXCEPTION(Clash, splitter.change("t", AddVariant{{"A"}}));
        QVERIFY_THROWS_EXCEPTION(NotFound, record(splitter, "Z", 5, 0, 1));
    }

    void aNameCanBeUsedAgainOnceDeleted() {
        Splitter first = server();
        Splitter second = server();
        first.create(specOf());
        assign(second, 1);
        QVERIFY_THROWS_EXCEPTION(Clash, second.create(specOf()));
        first.remove("t");
        QVERIFY(first.names().empty());
        QVERIFY_THROWS_EXCEPTION(NotFound, assign(second, 2));
        first.create(specOf());
        QVERIFY(assign(second, 1).verdict == Verdict::Arrived);
    }

    void aServerThatStartsLaterComesToTheSameState() {
        Splitter first = server();
        first.create(specOf(
            R"({"memory": {"kind": "decay", "rate": 0.999}, "stop": {"prob_best": 0.999, "then": "ship"}})"));
        for (int day = 0; day < 3; ++day, now_ += 24h) {
            record(first, "A", 200'000 * day, 100,
                   30'000); // the journal comes to more than one reading's worth
            record(first, "B", 200'000 * day + 100'000, 500, 30'000);
        }
        const auto state = first.state("t");
        Splitter second = server();
        QVERIFY(state->run.stop && state->data.periods.size() == 3);
        QCOMPARE(resultsJson(*second.state("t")).dump(), resultsJson(*state).dump());
        QCOMPARE(assign(second, -1).variant, state->run.nameOf(state->run.stop->leader));
    }

    void onlyTheStopRuleNamesAWinner() {
        Splitter splitter = server();
        splitter.create(specOf(R"({"stop": {"prob_best": 0.99, "min_users": 1000, "check_every": 500}})"));
        record(splitter, "A", 0, 10, 400);
        record(splitter, "B", 400, 200, 599);
        const Json before = resultsJson(*splitter.state("t"));
        QVERIFY(before["variants"][1]["prob_best"] > 0.9999 && before["winner"].is_null() &&
                before["stop"].is_null());
        record(splitter, "B", 999, 0, 1);
        const Json after = resultsJson(*splitter.state("t"));
        QVERIFY(after["winner"] == "B" && after["stop"]["users"] == 1'000);
    }

    void aTestShorterThanItsWindowStillStops() {
        Splitter splitter = server();
        splitter.create(specOf(R"({"stop": {"prob_best": 0.99}})"));
        for (int user = 0; user < 200; ++user)
            if (assign(splitter, user).variant == "B") report(splitter, user, true);
        CHECK_CONTAINS(testHeadline(*splitter.state("t")).title, "No outcome counts yet: 200 users");
        now_ += 1h;
        QVERIFY(resultsJson(*splitter.state("t"))["winner"] == "B");
    }

    void aBrokenSplitShipsNothing() {
        Splitter splitter = server();
        splitter.create(specOf(
            R"({"policy": {"kind": "fixed"}, "stop": {"prob_best": 0.95, "min_users": 800, "then": "ship"}})"));
        record(splitter, "A", 0, 10, 600);
        record(splitter, "B", 600, 100, 200);
        QVERIFY(!splitter.state("t")->run.stop && splitter.state("t")->allocation[0] == 0.5);
    }

    void aDeadlineWaitsForThoseWhoCameBeforeIt() {
        Splitter splitter = server();
        splitter.create(specOf(R"({"attribution_minutes": 2880, "stop": {"days": 1, "then": "ship"}})"));
        for (int user = 0; user < 200; ++user)
            if (assign(splitter, user).variant == "B") report(splitter, user, true);
        now_ += 47h;
        assign(splitter, 200); // those who come after it do not hold it up
        QVERIFY(!splitter.state("t")->run.stop);
        now_ += 1h;
        QCOMPARE(splitter.state("t")->allocation[1], 1);
    }

    void aDeadlineShipsNothingOnABrokenSplit() {
        Splitter splitter = server();
        splitter.create(specOf(R"({"policy": {"kind": "fixed"}, "stop": {"days": 1, "then": "ship"}})"));
        record(splitter, "A", 0, 10, 600);
        now_ += 25h;
        record(splitter, "B", 600, 100, 200);
        QCOMPARE(splitter.state("t")->allocation[1], 0.5);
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
        Splitter upgraded = server();
        QVERIFY(!upgraded.state("t")->run.stop);
        now_ += 24h;
        QVERIFY(upgraded.state("t")->run.stop);
    }

    void settingsThatCanOnlyMisleadAreRefusedInNewTests() {
        Splitter splitter = server();
        for (const auto& [patch, words] : std::initializer_list<std::pair<const char*, const char*>>{
                 {R"({"stop": {"prob_best": 0.5}})", "stop.prob_best: 0.5 would name a winner by luck"},
                 {R"({"stop": {"p_value": 0.95}})", "must be below 0.5"},
                 {R"({"stop": {"expected_loss": 0.5}})", "must be below 0.1"},
                 {R"({"stop": {"traffic_share": 0.9}, "policy": {"kind": "fixed"}})", "under a fixed split"},
                 {R"({"attribution_minutes": 1440, "memory": {"kind": "time_window", "days": 1}})",
                  "memory.days"}}) {
            const TestSpec spec = specOf(patch);
            CHECK_CONTAINS(refusalOf([&] { splitter.create(spec); }), words);
        }
        store()->create("t", writeTestSpec(specOf(R"({"stop": {"prob_best": 0.1}})")).dump(), now_);
        QCOMPARE(assign(splitter, 1).verdict, Verdict::Arrived);
    }

    void aRetiredVariantDoesNotLead() {
        Splitter splitter = server();
        splitter.create(specOf(R"({"variants": ["A", "B", "Bb"]})"));
        record(splitter, "Bb", 0, 15, 120);
        splitter.change("t", RemoveVariant{"Bb"});
        record(splitter, "A", 1'000, 50, 1'000);
        record(splitter, "B", 2'000, 90, 1'000);
        QCOMPARE(resultsJson(*splitter.state("t"))["leader"].get<std::string>(), "B");
    }

    void timePassesWithNoUsers() {
        Splitter splitter = server();
        splitter.create(specOf(R"({"memory": {"kind": "time_window", "days": 1}, "stop": {"days": 2}})"));
        record(splitter, "A", 0, 3, 10);
        now_ += 23h;
        QCOMPARE(splitter.state("t")->run.readings[0].remembered.visitors, 10);
        now_ += 25h;
        const auto state = splitter.state("t");
        QVERIFY(state->run.readings[0].remembered.visitors == 0 &&
                state->run.stop->reason == StopCondition::Days);
    }

    void theRatioCheckUsesTheOddsInForce() {
        Splitter splitter = server();
        splitter.create(specOf(R"({"variants": [{"name": "A", "evidence": {"conversions": 12, "visitors": 100}},
                                                {"name": "B", "evidence": {"conversions": 18, "visitors": 100}}]})"));
        std::vector<Splitter::Visit> visits;
        for (int user = 0; user < 4'000; ++user) visits.push_back({Kind::Assignment, std::to_string(user)});
        serve(splitter, visits);
        const journal::Split split = splitter.state("t")->split;
        QVERIFY(split.actual[1] > 3'300 && !checkSplit(split).mismatch);

        splitter.remove("t");
        splitter.create(specOf(R"({"policy": {"kind": "fixed", "weights": [1, 3]}})"));
        record(splitter, "A", 0, 50, 1'000);
        record(splitter, "B", 1'000, 150, 3'000);
        QVERIFY(!checkSplit(splitter.state("t")->split).mismatch);
        record(splitter, "A", 4'000, 0, 300);
        CHECK_CONTAINS(testHeadline(*splitter.state("t")).title, "not split as planned");
    }

    void whatATeamDoesAfterTheStopDoesNotTakeBackTheWinner() {
        Splitter splitter = server();
        splitter.create(specOf(
            R"({"policy": {"kind": "fixed"}, "stop": {"prob_best": 0.99, "min_users": 800, "then": "ship"}})"));
        record(splitter, "A", 0, 10, 400);
        record(splitter, "B", 400, 200, 400);
        record(splitter, "A", 800, 10, 400);
        QVERIFY_THROWS_EXCEPTION(Clash, splitter.change("t", AddVariant{{"C"}}));
        QVERIFY(resultsJson(*splitter.state("t"))["winner"] == "B");
    }

    void aJournalThatCannotBeReadHarmsNoOtherTest() {
        Splitter splitter = server();
        splitter.create(specOf());
        splitter.create(specOf(R"({"name": "damaged"})"));
        const std::unique_ptr<Store> other = store();
        other->apply(std::array{Store::Batch{.test = other->find("damaged")->id, .lines = "z\n"}});
        std::array<Splitter::Order, 2> orders{
            {{"damaged", {{Kind::Assignment, "1"}}}, {"t", {{Kind::Assignment, "1"}}}}};
        splitter.serve(orders);
        QVERIFY_THROWS_EXCEPTION(Unreadable, std::rethrow_exception(orders[0].fault));
        QVERIFY(!orders[1].fault && splitter.names() == std::vector<std::string>{"t"});
        splitter.remove("damaged");
    }

    void serversAgreeAfterARestoreFromABackup() {
        if (!redis_) QSKIP("a SQLite file is restored only while its servers are stopped");
        Splitter first = server();
        Splitter second = server();
        first.create(specOf());
        record(first, "A", 0, 0, 2);
        const QTemporaryDir backup;
        const auto copy = [](const QString& from, const QString& to) {
            std::filesystem::remove_all(to.toStdString() + "/appendonlydir");
            std::filesystem::copy(from.toStdString(), to.toStdString(),
                                  std::filesystem::copy_options::recursive);
        };
        copy(redis_->folder(), backup.path());
        now_ += 1s;
        second.change("t", AddVariant{{"C"}});
        record(second, "C", 10, 1, 1);

        redis_->kill();
        copy(backup.path(), redis_->folder());
        redis_->start();
        for (Splitter* splitter : {&first, &second}) QVERIFY_THROWS_EXCEPTION(StoreDown, splitter->tend());
        now_ += 1ms;
        for (int user = 20; user < 25; ++user)
            record(first, "A", user, 1, 1); // the journal is now longer than it was
        QCOMPARE(settled(second), (Counts{5, 7}));
        QCOMPARE(resultsJson(*second.state("t")).dump(), resultsJson(*first.state("t")).dump());
    }

    void aWriteOnPagesThatTheStoreLacksIsNotMade() {
        Splitter splitter = server();
        splitter.create(specOf());
        assign(splitter, 1);
        const std::unique_ptr<Store> other = store();
        const Store::Batch stale{
            .test = other->find("t")->id, .pagesRead = 1, .timeRead = now_ + 1ms, .lines = "a7\n"};
        QCOMPARE(other->apply({&stale, 1}).front()->follows, now_);
        QCOMPARE(splitter.state("t")->run.now.users(), 1);
    }

    void aTestThatIsAheadOfTheClockDoesNotStandStill() {
        Splitter early = server();
        early.create(specOf());
        assign(early, 1);
        now_ -= 24h;
        Splitter restarted = server();
        QCOMPARE(settled(restarted).visitors, 0);
        now_ += 10min;
        QCOMPARE(settled(restarted).visitors, 1);
    }

    void clocksThatNearlyAgreeDoNotPushEachOtherAhead() {
        if (!redis_) QSKIP("one SQLite file has one server");
        std::chrono::microseconds elapsed{};
        const auto clock = [&](std::chrono::microseconds skew) {
            return [&, skew] { return now_ + std::chrono::floor<std::chrono::milliseconds>(elapsed + skew); };
        };
        Splitter first(store(), clock(0us), 1);
        Splitter second(store(), clock(500us), 2);
        first.create(specOf(R"({"attribution_minutes": 0.001})"));
        for (int user = 0; user < 300; ++user, elapsed += 170us) assign(user % 2 == 0 ? first : second, user);
        QCOMPARE(settled(first).visitors, 0); // 51 ms have passed, of a window of 60
    }

    void aClockFarAheadOfRedisIsRefused() {
        if (!redis_) QSKIP("SQLite has no clock of its own");
        now_ = Splitter::steadyTime() + 1h;
        Splitter splitter = server();
        splitter.create(specOf());
        QVERIFY_THROWS_EXCEPTION(StoreDown, assign(splitter, 1));
    }

    void usersExpireAndTheirCountsStay() {
        Splitter splitter = server();
        splitter.create(specOf(R"({"attribution_minutes": 0.001, "retention_days": 0.000001})"));
        assign(splitter, 1);
        now_ += 87ms;
        splitter.tend();
        QTRY_VERIFY(report(splitter, 1, false) == Verdict::Unknown); // Redis goes by a clock of its own
        QCOMPARE(settled(splitter).visitors, 1);
    }
};

} // namespace banditlab

QTEST_GUILESS_MAIN(banditlab::ContractTest)
#include "contract_test.moc"
