#include <QRegularExpression>

#include "core/base/whole_file.h"
#include "tests/support/checks.h"
#include "tests/support/servers.h"
#include "tests/support/tables.h"

namespace banditlab {
namespace {

using nlohmann::json;

const json signup{{"name", "signup"}, {"variants", {"=old", "a/b \"new\""}}, {"reports_failures", true}};
const QStringList tokens{"BANDITLAB_TRAFFIC_TOKEN=traffic-0123456789",
                         "BANDITLAB_ADMIN_TOKEN=admin-0123456789ab"};

} // namespace

class ApiTest : public QObject {
    Q_OBJECT

private slots:
    void aTestGoesFromCreationToCountsThatImport() {
        const ServerProcess server;
        Client client(server);
        QCOMPARE(client.post("/tests", signup).status, 201);
        const json given =
            client.post("/tests/signup/assignments", {{"user", 42}, {"segment", "phone"}}).json();
        QCOMPARE(given["new"], true);
        QCOMPARE(client.post("/tests/signup/assignments", {{"user", "42"}}).json()["variant"],
                 given["variant"]);
        const json outcomes = json::parse(
            R"([{"user": 42, "converted": true}, {"user": 42, "converted": true}, {"user": "x", "converted": true}])");
        QCOMPARE(client.post("/tests/signup/outcomes", outcomes).body,
                 R"({"recorded":1,"duplicates":1,"refused":[{"user":"x","reason":"unknown"}]})"
                 "\n");
        QCOMPARE(client.post("/tests/signup/variants", {{"name", "third"}}).status, 201);
        client.post("/tests/signup/events", {{"user", "e"}, {"variant", "third"}, {"converted", false}});
        QCOMPARE(client.ask("DELETE /tests/signup/variants/a%2Fb%20%22new%22").json()["variants"][1]["retired"],
                 true);

        const json results = client.get("/tests/signup/results").json();
        QCOMPARE(results["users"], 2);
        QVERIFY(results.at("winner").is_null());
        QCOMPARE(results["variants"][1]["allocation"], 0);
        QCOMPARE(client.get("/tests").json()["tests"][0]["users"], 2);
        const std::vector<NamedTotals> totals =
            importText(client.get("/tests/signup/counts.csv").body).data.totals();
        for (std::size_t i = 0; i < 3; ++i) {
            QCOMPARE(results["variants"][i]["name"], totals.at(i).name);
            QCOMPARE(results["variants"][i]["visitors"], totals[i].totals.users);
        }
        CHECK_CONTAINS(QString(client.get("/metrics").body), "variant=\"a/b \\\"new\\\"\"} 0\n");
    }

    void errorsAreJsonWithTheRightStatus() {
        const ServerProcess server;
        Client(server).post("/tests", signup);
        for (const auto& [request, body, status, words] :
             std::initializer_list<std::tuple<const char*, QByteArray, int, const char*>>{
                 {"GET /tests/none/results", "", 404, "no test called"},
                 {"POST /tests/none/assignments", R"({"user": 1})", 404, "no test called"},
                 {"POST /tests/signup/outcomes", R"({"user": 1, "converted": true})", 404,
                  "no variant in the test"},
                 {"POST /tests/signup/events", R"({"user": 1, "variant": "z"})", 404, "none called"},
                 {"GET /", "", 404, "/tests"},
                 {"PUT /tests", "", 405, "GET or POST"},
                 {"POST /tests", QByteArray::fromStdString(signup.dump()), 409, "already"},
                 {"POST /tests", R"({"name": "a b", "variants": ["A", "B"]})", 400, "name: "},
                 {"POST /tests", R"({"name": "a", "variants": ["A", {"name": "B", "rate": 0.1}]})", 400,
                  "variants[1].rate"},
                 {"POST /tests",
                  R"({"name": "a", "variants": ["A", "B"], "memory": {"kind": "decay", "rate": 2}})", 400,
                  "memory.rate"},
                 {"POST /tests/signup/assignments", "{\"user\": \"\xff\"}", 400, "not valid JSON"},
                 {"POST /tests/signup/assignments", R"({"user": 1.5})", 400, "user: "},
                 {"POST /tests/signup/assignments", R"({"user": 1, "segment": "a\ny0"})", 400, "segment: "},
                 {"POST /tests/signup/outcomes", R"([{"user": 1, "converted": "yes"}])", 400, "[0].converted"},
                 {"GET /tests/signup/journal?after=x", "", 400, "after: "},
                 {"GET /tests/%ff", "", 404, "no test called"},
                 {"GET / more words", "", 400, "not HTTP"},
                 {"POST /tests/signup/outcomes", "[]" + QByteArray((1 << 20) - 1, ' '), 413, "1 MB"}}) {
            const Answer answer = Client(server).ask(request, body);
            QVERIFY2(answer.status == status,
                     qPrintable(QString("%1 gave %2, not %3").arg(request).arg(answer.status).arg(status)));
            CHECK_CONTAINS(answer.json()["error"].get<std::string>(), words);
        }
        QCOMPARE(
            Client(server).ask("POST /tests/signup/outcomes", "[]" + QByteArray((1 << 20) - 2, ' ')).status,
            200);
    }

    void aWebPageCannotDriveIt() {
        const ServerProcess server;
        Client client(server);
        for (const char* host :
             {"Host: example.test", "Host: localhost.example.test:80", "Host: 127.0.0.1.example.test"}) {
            client.headers = {host, "Content-Type: application/json"};
            QCOMPARE(client.get("/tests").status, 403);
        }
        client.headers = {"Host: 127.0.0.1:1", "Content-Type: text/plain; application/json"};
        QCOMPARE(client.post("/tests", signup).status, 415);
    }

    void itListensBeyondTheMachineOnlyWithTwoTokens() {
        for (const QStringList& given : {QStringList(), tokens.first(1)}) {
            ServerProcess server({"--listen", "0.0.0.0"}, given);
            QCOMPARE(server.process().exitCode(), 2);
            CHECK_CONTAINS(QString(server.process().readAllStandardError()), "BANDITLAB_ADMIN_TOKEN");
        }
    }

    void eachTokenOpensItsOwnDoors() {
        const ServerProcess server({}, tokens);
        Client client(server);
        QCOMPARE(client.get("/health").status, 200);
        QCOMPARE(client.post("/tests/signup/assignments", {{"user", 1}}).status, 401);
        client.headers << "Authorization: Bearer admin-0123456789ab";
        QCOMPARE(client.post("/tests", signup).status, 201);
        client.headers.back() = "Authorization: Bearer traffic-0123456789";
        QCOMPARE(client.post("/tests/signup/assignments", {{"user", 1}}).status, 200);
        for (const char* path : {"/tests", "/tests/signup/results", "/tests/signup/counts.csv",
                                 "/tests/signup/journal", "/metrics"})
            QCOMPARE(client.get(path).status, 401);
    }

    void slowAndIdleClientsAreDropped() {
        const ServerProcess server({"--timeout", "0.1"});
        Client idle(server);
        Client slow(server);
        slow.socket().write("POST /tests HTTP/1.1\r\nContent-Length: 9\r\n\r\n{");
        QCOMPARE(slow.receive().status, 0);
        QCOMPARE(idle.receive().status, 0);
        QCOMPARE(slow.socket().state(), QTcpSocket::UnconnectedState);
        QCOMPARE(idle.socket().state(), QTcpSocket::UnconnectedState);
    }

    void itRefusesAStoreThatIsNotItsOwnOrNotDurable() {
        const RedisProcess careless({"--appendonly", "no"});
        ServerProcess refusing({"--redis", careless.url()});
        CHECK_CONTAINS(QString(refusing.process().readAllStandardError()), "appendfsync always");
        QCOMPARE_NE(ServerProcess({"--redis", careless.url(), "--accept-loss"}).port(), 0);
        QCOMPARE(ServerProcess({"--redis", ""}).process().exitCode(), 2);
        const QTemporaryDir folder;
        writeFile(folder.filePath("notes.txt"), "These are somebody's notes, and no database.");
        QCOMPARE(ServerProcess({"--database", folder.filePath("notes.txt")}).port(), 0);
        CHECK_CONTAINS(readTextFile(folder.filePath("notes.txt")), "somebody's notes");
    }

    void theOpenApiFileNamesOnlyRoutesThatExist() {
        const ServerProcess server;
        const QString spec = QString::fromStdString(readTextFile(TEST_DATA "../../docs/openapi.yaml"));
        QString path;
        int routes = 0;
        for (const auto& line :
             QRegularExpression(R"(\n  (/\S+):|\n    (get|post|delete):)").globalMatch(spec)) {
            if (line.hasCaptured(1)) path = line.captured(1).remove('{').remove('}');
            if (!line.hasCaptured(2)) continue;
            const Answer answer = Client(server).ask((line.captured(2).toUpper() + ' ' + path).toUtf8());
            QVERIFY2(answer.status != 0, qPrintable(path));
            QVERIFY2(answer.status != 405, qPrintable(path));
            QVERIFY2(!answer.body.contains("nothing at this path"), qPrintable(path));
            ++routes;
        }
        QCOMPARE(routes, 14);
    }
};

} // namespace banditlab

QTEST_GUILESS_MAIN(banditlab::ApiTest)
#include "api_test.moc"
