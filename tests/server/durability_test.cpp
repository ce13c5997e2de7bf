#include <deque>

#include <sys/resource.h>

#include "core/random/stream.h"
#include "core/study/study.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"
#include "tests/support/servers.h"

namespace banditlab {
namespace {

using nlohmann::json;

constexpr int connections = 16;
constexpr int calmRounds = 11; // of requests on every connection, before the round that is struck

void createTest(const ServerProcess& server, const std::string& name = "t") {
    if (Client(server)
            .post("/tests", {{"name", name}, {"variants", {"V1", "V2", "V3"}}, {"reports_failures", true}})
            .status != 201)
        throw std::runtime_error("the test was not created");
}

json conversionOf(int user) {
    return {{"user", user}, {"variant", "V1"}, {"converted", true}};
}

/// Sends conversions on many connections, and strikes while some are in flight. Returns the users whose
/// conversions were acknowledged; `sent` moves past all that were tried.
std::vector<int> loadAndStrike(const ServerProcess& server, int& sent, const std::function<void()>& strike) {
    std::deque<Client> clients;
    for (int i = 0; i < connections; ++i) clients.emplace_back(server);
    std::vector<int> acknowledged;
    for (int round = 0; round <= calmRounds; ++round) {
        for (Client& client : clients)
            client.send("POST /tests/t/events", QByteArray::fromStdString(conversionOf(sent++).dump()));
        for (int user = sent - connections; Client & client : clients) {
            if (client.receive().status == 200) acknowledged.push_back(user);
            if (round == calmRounds && user == sent - connections) strike();
            ++user;
        }
    }
    return acknowledged;
}

json resend(const ServerProcess& server, const std::vector<int>& users) {
    json events = json::array();
    for (const int user : users) events.push_back(conversionOf(user));
    return Client(server).post("/tests/t/events", events).json();
}

/// Every acknowledged user is there already; and after all have been sent again, each has counted once.
void checkNoneLostOrDoubled(const ServerProcess& server, const std::vector<int>& acknowledged, int sent) {
    QCOMPARE_GE(std::ssize(acknowledged), calmRounds * connections);
    QTRY_COMPARE(Client(server).get("/health").status, 200);
    QCOMPARE(resend(server, acknowledged)["duplicates"].get<std::size_t>(), acknowledged.size());
    std::vector<int> all(sent);
    std::iota(all.begin(), all.end(), 0);
    resend(server, all);
    const json counted = Client(server).get("/tests/t/results").json()["variants"][0];
    QCOMPARE(counted["visitors"], sent);
    QCOMPARE(counted["conversions"], sent);
}

void limitFileSize(ServerProcess& server, rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    prlimit(static_cast<pid_t>(server.process().processId()), RLIMIT_FSIZE, &limit, nullptr);
}

} // namespace

class DurabilityTest : public QObject {
    Q_OBJECT

private slots:
    void aKilledServerLosesNothing() {
        const RedisProcess redis;
        for (const QStringList& store : {QStringList(), {"--redis", redis.url()}}) {
            ServerProcess server(store);
            createTest(server);
            for (int sent = 0; sent < 500;) {
                const std::vector<int> acknowledged = loadAndStrike(server, sent, [&] { server.kill(); });
                QVERIFY(server.start());
                checkNoneLostOrDoubled(server, acknowledged, sent);
            }
        }
    }

    void aServerThatIsToldToEndAnswersWhatIsInFlight() {
        ServerProcess server;
        createTest(server);
        const QByteArray body = QByteArray::fromStdString(conversionOf(1).dump());
        Client halfway(server);
        halfway.socket().write(
            "POST /tests/t/events HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: " +
            QByteArray::number(body.size()) + "\r\n\r\n");
        halfway.socket().flush();
        Client witness(server);
        server.process().terminate();
        QCOMPARE(witness.receive().status, 0);
        QCOMPARE(witness.socket().state(), QTcpSocket::UnconnectedState); // so the signal has been handled
        halfway.socket().write(body);
        QCOMPARE(halfway.receive().status, 200);
        QVERIFY(server.process().waitForFinished());
        QCOMPARE(server.process().exitCode(), 0);
        QVERIFY(server.start());
        QCOMPARE(resend(server, {1})["duplicates"].get<int>(), 1);
    }

    void itAnswers503WhileRedisIsDownAndThenRecovers() {
        RedisProcess redis;
        const ServerProcess server({"--redis", redis.url()});
        createTest(server);
        int sent = 0;
        const std::vector<int> acknowledged = loadAndStrike(server, sent, [&] { redis.kill(); });
        QCOMPARE(Client(server).post("/tests/t/events", conversionOf(sent++)).status, 503);
        QCOMPARE(Client(server).get("/health").status, 503);
        CHECK_CONTAINS(QString(Client(server).get("/metrics").body), "banditlab_store_up 0");
        redis.start();
        checkNoneLostOrDoubled(server, acknowledged, sent);
    }

    void itAnswers503WhileTheDiskIsFullAndThenRecovers() {
        ServerProcess server;
        createTest(server);
        int sent = 0;
        const std::vector<int> acknowledged =
            loadAndStrike(server, sent, [&] { limitFileSize(server, 1'000); });
        QCOMPARE(Client(server).post("/tests/t/events", conversionOf(sent++)).status, 503);
        QCOMPARE(Client(server).get("/health").status, 503);
        limitFileSize(server, RLIM_INFINITY);
        checkNoneLostOrDoubled(server, acknowledged, sent);
    }

    void aDatabaseOfVersion1StillOpens() {
        const QTemporaryDir folder;
        QVERIFY(QFile::copy(TEST_DATA "server-1.db", folder.filePath("copy.db")));
        const ServerProcess server({"--database", folder.filePath("copy.db")});
        const json results = Client(server).get("/tests/old/results").json();
        QCOMPARE(results["users"], 5);
        QCOMPARE(results["variants"][2]["name"], "C");
        QCOMPARE(results["variants"][1]["retired"], true);
        QCOMPARE(results["variants"][0]["conversions"], 2);
        QCOMPARE(results["variants"][0]["visitors"], 4);
    }

    void usersSentThroughHttpFareAsInTheSimulator_data() {
        QTest::addColumn<bool>("shared");
        QTest::newRow("SQLite") << false;
        QTest::newRow("two servers on Redis") << true;
    }

    // A fixed split would give up 15 conversions, and give the best a third of the users.
    void usersSentThroughHttpFareAsInTheSimulator() {
        QFETCH(bool, shared);
        const int runs = qEnvironmentVariableIsSet("RUNS") ? qEnvironmentVariableIntValue("RUNS") : 40;
        const Scenario scenario = spread(3, 0.3, 0.6, 100);
        const RedisProcess redis({"--appendonly", "no"});
        const QStringList store = shared ? QStringList{"--redis", redis.url(), "--accept-loss"} : QStringList();
        const std::array<ServerProcess, 2> servers{ServerProcess(store), ServerProcess(store)};
        std::array<Client, 2> clients{Client(servers[0]), Client(servers[shared ? 1 : 0])};
        RunningMean regret;
        RunningMean bestShare;
        for (int run = 0; run < runs; ++run) {
            createTest(servers[0], std::to_string(run));
            const QByteArray test = "/tests/" + QByteArray::number(run);
            std::array<double, 3> shown{};
            for (int user = 0; user < scenario.users; ++user) {
                const json given = clients[user % 2].post(test + "/assignments", {{"user", user}}).json();
                const std::size_t variant = given.at("variant").get<std::string>().back() - '1'; // V1 is 0
                ++shown.at(variant);
                clients[1 - user % 2].post(
                    test + "/outcomes",
                    {{"user", user}, {"converted", Stream(run).uniform(user) < scenario.world.rates[variant]}});
            }
            regret.add(0.3 * shown[0] + 0.15 * shown[1]);
            bestShare.add(shown[2] / 100);
        }
        const StudyFigures simulated = runStudy({scenario}, {{0, 20'000}}).figures.front();
        qInfo("regret %.2f ± %.2f against %.2f; the best's share %.3f ± %.3f against %.3f", regret.mean(),
              regret.standardError(), simulated.regret.mean(), bestShare.mean(), bestShare.standardError(),
              simulated.shares[2].second.mean());
        // The server draws its own seed, so the margin is one that luck passes once in 150,000 times.
        CHECK_NEAR(regret.mean(), simulated.regret.mean(),
                   4.5 * simulated.regret.deviation() / std::sqrt(runs));
        CHECK_NEAR(bestShare.mean(), simulated.shares[2].second.mean(),
                   4.5 * simulated.shares[2].second.deviation() / std::sqrt(runs));
    }
};

} // namespace banditlab

QTEST_GUILESS_MAIN(banditlab::DurabilityTest)
#include "durability_test.moc"
