#include <QLabel>
#include <QSettings>

#include "core/base/whole_file.h"
#include "core/formats/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"
#include "tests/support/servers.h"
#include "tests/support/window_driver.h"
#include "ui/live/live_page.h"
#include "ui/live/send_dialog.h"
#include "ui/live/server_link.h"

namespace banditlab {
namespace {

constexpr auto token = "admin-0123456789ab";

void sendUsers(const ServerProcess& server, int first, int count) {
    nlohmann::json events;
    for (int user = first; user < first + count; ++user)
        events.push_back(
            {{"user", user}, {"variant", user % 2 == 0 ? "A" : "C"}, {"converted", user % 3 == 0}});
    Client client(server);
    client.headers << QByteArray("Authorization: Bearer ") + token;
    client.post("/tests/passkey/events", events);
}

} // namespace

class LiveTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

private slots:
    void aRehearsalIsSentWatchedThroughAnOutageAndAnalysed() {
        ServerProcess server(
            {}, {"BANDITLAB_TRAFFIC_TOKEN=traffic-0123456789", QString("BANDITLAB_ADMIN_TOKEN=") + token});
        WindowDriver window;
        click(&window, "Decay");
        click(&window, "Live");
        auto* page = window.findChild<LivePage*>();
        const auto* problem = page->findChild<QLabel*>("problem");
        const auto waitForUsers = [page](UserCount users) {
            waitUntil([=] { return page->state() && page->state()->run.now.users() == users; });
        };
        type(page, "Address", QString("127.0.0.1:%1").arg(server.port()));
        waitUntil([&] { return problem->text().contains("admin token"); });
        type(page, "Admin token", token);

        click(page, "New test…");
        click(dialog(), "Start on the server");
        CHECK_CONTAINS(dialog()->findChild<QLabel*>("error")->text(), "1 to 64 letters");
        type(dialog(), "Name", "passkey", false);
        click(dialog(), "Start on the server");
        waitForUsers(0);
        QVERIFY(std::holds_alternative<Decay>(page->state()->spec.experiment.memory));
        QCOMPARE(page->state()->spec.experiment.memory, window.document().scenario().experiment.memory);

        sendUsers(server, 0, 60);
        waitForUsers(60);
        QCOMPARE(page->shownCharts().at(0).series.at(2).points.back().y, 0.5);
        QCOMPARE(page->reporter()().subject, "Live test");
        server.kill();
        waitUntil([&] { return problem->isVisible(); });
        QVERIFY(server.start());
        sendUsers(server, 60, 30);
        waitForUsers(90);
        QVERIFY(!problem->isVisible());

        click(page, "Take a snapshot into Analyse");
        QCOMPARE(window.document().project().data->totals().at(0).totals, Totals::ofRate(15, 45));
        QVERIFY(window.files().saveAs(folder_.filePath("live.banditlab")));
        QSettings().sync();
        for (const QString& file : {folder_.filePath("live.banditlab"), QSettings().fileName()})
            QVERIFY2(!asQString(readTextFile(file)).contains(token), qPrintable(file));
    }

    // A link sends nothing until it is asked to.
    void theTokenNeverTravelsInTheClear() {
        const auto refusal = [](const char* address, const char* secret) {
            return refusalOf([&] { const ServerLink link(address, secret); });
        };
        for (const char* address : {"http://server.invalid", "server.invalid:8750", "http://localhost.invalid"})
            CHECK_CONTAINS(refusal(address, token), "could read the token");
        for (const char* address :
             {"https://server.invalid", "localhost:8750", "http://127.0.0.2", "http://[::1]:8750"})
            QCOMPARE(refusal(address, token), "nothing was refused");
        QCOMPARE(refusal("http://server.invalid", ""), "nothing was refused");
    }

    void aTestSavedAsAFileIsOneThatTheServerTakes() {
        WindowDriver window;
        Scenario scenario = passkey(1'000);
        scenario.experiment.policy.rule = FixedSplit{{{"A", 1}, {"B", 2}, {"C", 3}}};
        scenario.events = {{0, RemoveVariant{"B"}}};
        window.load(scenario);
        click(&window, "Live");
        click(&window, "New test…");
        type(dialog(), "Name", "saved", false);
        qobject_cast<SendDialog*>(dialog())->saveTo(folder_.filePath("test.json"));
        const ServerProcess server;
        const Answer created = Client(server).ask(
            "POST /tests", QByteArray::fromStdString(readTextFile(folder_.filePath("test.json"))));
        QCOMPARE(created.status, 201);
        QCOMPARE(created.json()["variants"].size(), 2);
        QVERIFY(!created.body.contains("\"rate\""));
    }
};

} // namespace banditlab

WINDOW_TEST_MAIN(banditlab::LiveTest)
#include "live_test.moc"
