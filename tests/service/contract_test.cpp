// What any store must do, through the Service, with a clock that the test moves. Every test runs on both
// stores.
#include <filesystem>

#include "core/service/results.h"
#include "tests/support/checks.h"
#include "tests/support/service_fixture.h"

namespace banditlab {

using namespace std::chrono_literals;
using Kind = Service::Visit::Kind;
using Verdict = Store::Verdict;

class ContractTest : public ServiceFixture {
    Q_OBJECT

private slots:
    void aUserKeepsTheirVariantOnEveryServer() {
        Service first = server();
        Service second = server();
        first.create(specOf());
        for (int user = 0; user < 40; ++user) {
            const Service::Receipt given = assign(first, user);
            const Service::Receipt again = assign(second, user);
            QCOMPARE(given.verdict, Verdict::Arrived);
            QCOMPARE(again.verdict, Verdict::Duplicate);
            QCOMPARE(given.variant, again.variant);
        }
        QCOMPARE(second.state("t")->run.now.users(), 40);
    }

    void anOutcomeCountsOnce() {
        Service service = server();
        service.create(specOf(R"({"reports_failures": true})"));
        const std::string other = assign(service, 1).variant == "A" ? "B" : "A";
        QCOMPARE(report(service, 1, true), Verdict::Reported);
        QCOMPARE(report(service, 1, true), Verdict::Duplicate);
        QCOMPARE(report(service, 1, false), Verdict::Conflict);
        QCOMPARE(report(service, 2, true), Verdict::Unknown);
        QCOMPARE(serve(service, {{Kind::Event, "1", "", other, true}}).front().verdict, Verdict::Conflict);
        record(service, "A", 10, 2, 5);
        record(service, "A", 10, 2, 5);
        now_ += 1h;
        QCOMPARE(settled(service), (Counts{3, 6}));
    }

    void earlyConversionsWaitForTheirWindow() {
        Service service = server();
        service.create(specOf());
        for (int user = 0; user < 100; ++user) assign(service, user);
        now_ += 10min - 1ms;
        for (int user = 0; user < 10; ++user) QCOMPARE(report(service, user, true), Verdict::Reported);
        const auto young = service.state("t");
        QCOMPARE(settled(service), Counts());
        QCOMPARE(young->pendingConversions[0] + young->pendingConversions[1], 10);
        CHECK_NEAR(young->allocation[0], 0.5, 1e-9);
        now_ += 1ms;
        QCOMPARE(settled(service), (Counts{10, 100}));
        QCOMPARE(service.state("t")->pendingConversions[0], 0);
        QCOMPARE(service.state("t")->pendingConversions[1], 0);
        now_ -= 5min; // a server whose clock is behind cannot reopen it
        QCOMPARE(report(service, 50, true), Verdict::Late);
    }

    void variantsComeAndGo() {
        Service service = server();
        service.create(specOf());
        record(service, "A", 0, 0, 1);
        service.change("t", AddVariant{{"C"}});
        service.change("t", RemoveVariant{"A"});
        service.change("t", RemoveVariant{"B"});
        QVERIFY(assign(service, 0).retired);
        QCOMPARE(assign(service, 0).variant, "A");
        QCOMPARE(assign(service, 1).variant, "C");
        CHECK_CONTAINS(refusalOf([&] { service.change("t", RemoveVariant{"C"}); }), "the last variant");
        QVERIFY_THROWS_EXCEPTION(Conflict, service.change("t", AddVariant{{"A"}}));
        QVERIFY_THROWS_EXCEPTION(NotFound, record(service, "Z", 5, 0, 1));
    }

    void aNameCanBeUsedAgainOnceDeleted() {
        Service first = server();
        Service second = server();
        first.create(specOf());
        assign(second, 1);
        QVERIFY_THROWS_EXCEPTION(Conflict, second.create(specOf()));
        first.remove("t");
        QVERIFY(first.names().empty());
        QVERIFY_THROWS_EXCEPTION(NotFound, assign(second, 2));
        first.create(specOf());
        QCOMPARE(assign(second, 1).verdict, Verdict::Arrived);
    }

    void aServerThatStartsLaterComesToTheSameState() {
        Service first = server();
        first.create(specOf(
            R"({"memory": {"kind": "decay", "rate": 0.999}, "stop": {"prob_best": 0.999, "then": "ship"}})"));
        for (int day = 0; day < 3; ++day, now_ += 24h) {
            // So many users that the journal comes to more than one reading's worth.
            record(first, "A", 200'000 * day, 100, 30'000);
            record(first, "B", 200'000 * day + 100'000, 500, 30'000);
        }
        const auto state = first.state("t");
        Service second = server();
        QVERIFY(state->run.stop);
        QCOMPARE(state->data.periods.size(), 3);
        QCOMPARE(resultsJson(*second.state("t")).dump(), resultsJson(*state).dump());
        QCOMPARE(assign(second, -1).variant, state->run.nameOf(state->run.stop->leader));
    }

    void settingsThatCanOnlyMisleadAreRefusedInNewTests() {
        Service service = server();
        for (const auto& [patch, words] : std::initializer_list<std::pair<const char*, const char*>>{
                 {R"({"stop": {"prob_best": 0.5}})", "stop.prob_best: 0.5 would name a winner by luck"},
                 {R"({"stop": {"p_value": 0.95}})", "must be below 0.5"},
                 {R"({"stop": {"expected_loss": 0.5}})", "must be below 0.1"},
                 {R"({"stop": {"traffic_share": 0.9}, "policy": {"kind": "fixed"}})", "under a fixed split"},
                 {R"({"attribution_minutes": 1440, "memory": {"kind": "time_window", "days": 1}})",
                  "memory.days"}}) {
            const TestSpec spec = specOf(patch);
            CHECK_CONTAINS(refusalOf([&] { service.create(spec); }), words);
        }
        store()->create("t", writeTestSpec(specOf(R"({"stop": {"prob_best": 0.1}})")).dump(), now_);
        QCOMPARE(assign(service, 1).verdict, Verdict::Arrived);
    }

    void aRetiredVariantDoesNotLead() {
        Service service = server();
        service.create(specOf(R"({"variants": ["A", "B", "Bb"]})"));
        record(service, "Bb", 0, 15, 120);
        service.change("t", RemoveVariant{"Bb"});
        record(service, "A", 1'000, 50, 1'000);
        record(service, "B", 2'000, 90, 1'000);
        QCOMPARE(resultsJson(*service.state("t"))["leader"].get<std::string>(), "B");
    }

    void timePassesWithNoUsers() {
        Service service = server();
        service.create(specOf(R"({"memory": {"kind": "time_window", "days": 1}, "stop": {"days": 2}})"));
        record(service, "A", 0, 3, 10);
        now_ += 23h;
        QCOMPARE(service.state("t")->run.readings[0].remembered.visitors, 10);
        now_ += 25h;
        const auto state = service.state("t");
        QCOMPARE(state->run.readings[0].remembered.visitors, 0);
        QCOMPARE(state->run.stop.value().reason, StopCondition::Days);
    }

    void theRatioCheckUsesTheOddsInForce() {
        Service service = server();
        service.create(specOf(R"({"variants": [{"name": "A", "evidence": {"conversions": 12, "visitors": 100}},
                                                {"name": "B", "evidence": {"conversions": 18, "visitors": 100}}]})"));
        std::vector<Service::Visit> visits;
        for (int user = 0; user < 4'000; ++user) visits.push_back({Kind::Assignment, std::to_string(user)});
        serve(service, visits);
        const journal::Split split = service.state("t")->split;
        QCOMPARE_GT(split.actual[1], 3'300);
        QVERIFY(!checkOdds(split).mismatch);

        service.remove("t");
        service.create(specOf(R"({"policy": {"kind": "fixed", "weights": [1, 3]}})"));
        record(service, "A", 0, 50, 1'000);
        record(service, "B", 1'000, 150, 3'000);
        QVERIFY(!checkOdds(service.state("t")->split).mismatch);
        record(service, "A", 4'000, 0, 300);
        CHECK_CONTAINS(testHeadline(*service.state("t")).title, "not split as planned");
    }

    void aJournalThatCannotBeReadHarmsNoOtherTest() {
        Service service = server();
        service.create(specOf());
        service.create(specOf(R"({"name": "damaged"})"));
        const std::unique_ptr<Store> other = store();
        other->apply(std::array{Store::Batch{.test = other->find("damaged")->id, .lines = "z\n"}});
        std::array<Service::Request, 2> requests{
            {{"damaged", {{Kind::Assignment, "1"}}}, {"t", {{Kind::Assignment, "1"}}}}};
        service.serve(requests);
        QVERIFY(requests[0].fault);
        QVERIFY_THROWS_EXCEPTION(Unreadable, std::rethrow_exception(requests[0].fault));
        QVERIFY(!requests[1].fault);
        QCOMPARE(service.names(), std::vector<std::string>{"t"});
        service.remove("damaged");
    }

    void serversAgreeAfterARestoreFromABackup() {
        if (!redis_) QSKIP("a SQLite file is restored only while its servers are stopped");
        Service first = server();
        Service second = server();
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
        for (Service* service : {&first, &second}) QVERIFY_THROWS_EXCEPTION(StoreDown, service->maintain());
        now_ += 1ms;
        for (int user = 20; user < 25; ++user)
            record(first, "A", user, 1, 1); // the journal is now longer than it was
        QCOMPARE(settled(second), (Counts{5, 7}));
        QCOMPARE(resultsJson(*second.state("t")).dump(), resultsJson(*first.state("t")).dump());
    }

    void aWriteOnPagesThatTheStoreLacksIsNotMade() {
        Service service = server();
        service.create(specOf());
        assign(service, 1);
        const std::unique_ptr<Store> other = store();
        const Store::Batch stale{
            .test = other->find("t")->id, .pagesRead = 1, .timeRead = now_ + 1ms, .lines = "a7\n"};
        QCOMPARE(other->apply({&stale, 1}).front()->previousPageTime, now_);
        QCOMPARE(service.state("t")->run.now.users(), 1);
    }

    void aTestThatIsAheadOfTheClockDoesNotStandStill() {
        Service early = server();
        early.create(specOf());
        assign(early, 1);
        now_ -= 24h;
        Service restarted = server();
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
        Service first(store(), clock(0us), 1);
        Service second(store(), clock(500us), 2);
        first.create(specOf(R"({"attribution_minutes": 0.001})"));
        for (int user = 0; user < 300; ++user, elapsed += 170us) assign(user % 2 == 0 ? first : second, user);
        QCOMPARE(settled(first).visitors, 0); // 51 ms have passed, of a window of 60
    }

    void aClockFarAheadOfRedisIsRefused() {
        if (!redis_) QSKIP("SQLite has no clock of its own");
        now_ = Service::steadyTime() + 1h;
        Service service = server();
        service.create(specOf());
        QVERIFY_THROWS_EXCEPTION(StoreDown, assign(service, 1));
    }

    void usersExpireAndTheirCountsStay() {
        Service service = server();
        service.create(specOf(R"({"attribution_minutes": 0.001, "retention_days": 0.000001})"));
        assign(service, 1);
        now_ += 87ms;
        service.maintain();
        QTRY_COMPARE(report(service, 1, false), Verdict::Unknown); // Redis goes by a clock of its own
        QCOMPARE(settled(service).visitors, 1);
    }
};

} // namespace banditlab

QTEST_GUILESS_MAIN(banditlab::ContractTest)
#include "contract_test.moc"
