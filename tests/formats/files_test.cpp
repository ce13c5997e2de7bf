#include <csignal>

#include <rapidcheck.h>
#include <sys/resource.h>

#include <QStringEncoder>
#include <QTemporaryDir>

#include "core/base/whole_file.h"
#include "core/formats/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

namespace {

/// A small scenario with more keys.
QString with(const QString& more) {
    return R"({"format": 1, "users": 100, "variants": [{"name": "A", "rate": 0.5}, {"name": "B", "rate": 0.6}], )" +
           more + "}";
}

Scenario parse(const QString& text) {
    return parseProject(text.toStdString()).project.scenario();
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

private slots:
    void namesThePlaceAndTheCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& text, const char* message) {
            QTest::newRow(message) << text << message;
        };
        row("{\n\"format\": 1,\n}", "not valid JSON: parse error at line 3");
        row("[1]", "this JSON file is a list");
        row(QString(100, '['), "nested more than 32 deep");
        row(R"({"format": 2, "novel": 1})", "format: the file is in format 2, from a newer Banditlab");
        row(R"({"format": 1, "users": 5})", "variants: this key is required");
        row(R"({"format": 1, "users": 5, "variants": []})", "variants: a scenario needs at least one");
        row(R"({"format": 1, "users": 1e11, "variants": []})", "users: 100,000,000,000 is out of range");
        row(R"({"format": 1, "users": 2.5})", "users: expected a whole number, but found 2.5");
        row(R"({"format": 1, "users": 5, "variants": [{"name": "A", "rate": 1.2}]})",
            "variants[0].rate: 1.2 is out of range");
        row(R"({"format": 1, "users": 5, "variants": [{"name": "A", "rate": "0.2"}]})",
            "variants[0].rate: expected a number");
        row(with(R"("users": 7)"), "users: this key is given twice");
        row(with(R"("polcy": 1)"), "polcy: unknown key");
        row(with(R"("seed": -1)"), "seed: expected a whole number of 0 or more");
        row(with(R"("policy": {"kind": "best"})"), "policy.kind: expected one of thompson, top_two");
        row(with(R"("policy": {"kind": "thompson", "epsilon": 0.1})"), "policy.epsilon: unknown key");
        row(with(R"("policy": {"kind": "fixed", "weights": [1]})"),
            "policy.weights: there are 1 weights for 2");
        row(with(R"("policy": {"kind": "fixed", "weights": [0, 0]})"),
            "policy.weights: the weights cannot all be 0");
        row(with(R"("prior": {"alpha": 0, "beta": 1})"), "prior.alpha: 0 is out of range");
        row(with(R"("memory": {"kind": "decay", "rate": 0})"), "memory.rate: 0 is out of range");
        row(with(R"("memory": {"kind": "window", "size": 100000001})"),
            "memory.size: 100,000,001 is out of range");
        row(with(R"("stop": {"prob_best": 95})"),
            "stop.prob_best: 95 is out of range: it must be from 0 to 1. Write 95% as 0.95");
        row(with(R"("feedback": {"delay_minutes": 2e6})").replace("100,", "1e9,"),
            "feedback: 200,000,000 outcomes pending at once are past");
        row(with(R"("users_per_hour": 1e8, "events": [{"at": 9e8, "kind": "set_traffic", "users_per_hour": 1},
                {"at": 9e8, "kind": "set_memory", "memory": {"kind": "time_window", "days": 1}}])")
                .replace("100,", "1e9,"),
            "events[1]: 1,000,000,000 outcomes in a window");
        row(R"({"format": 1, "branches": [{"name": "x", "scenario": )" + with(R"("seed": 1)") +
                R"(}], "data": {"variants": ["A"], "counts": [{"variant": 1, "conversions": 0, "visitors": 0}]}})",
            "data.counts[0].variant: 1 is out of range");
        row(with(R"("cycles": [{"name": "Z", "amplitude": 0.1}])"),
            "cycles[0].name: no variant is called \"Z\"");
        row(with(R"("events": [{"at": 5, "kind": "add_variant", "name": "A", "rate": 0.1}])"),
            "events[0].name: the name \"A\" is taken");
        row(with(
                R"("events": [{"at": 9, "kind": "remove_variant", "name": "A"}, {"at": 5, "kind": "remove_variant", "name": "B"}])"),
            "events[0]: \"A\" is the last variant");
        row(R"({"format": 1, "branches": [{"name": "x", "scenario": )" + with(R"("users_per_hour": 0)") + "}]}",
            "branches[0].scenario.users_per_hour: 0 is out of range");
    }
    void namesThePlaceAndTheCause() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        CHECK_CONTAINS(refusalOf([&] { parse(text); }), message);
    }

    void limitsAreInclusive() {
        QVERIFY(shared(spread(1'000, 0, 1, 10'000'000'000)));
        CHECK_CONTAINS(refusalOf([] { shared(spread(1'001, 0, 1, 1)); }), "limit of 1,000");
        Scenario busy = passkey(1);
        busy.events.resize(100'000, {1, ShiftRates{}});
        QVERIFY(shared(busy));
        busy.events.push_back(busy.events.back());
        CHECK_CONTAINS(refusalOf([&] { shared(busy); }), "limit of 100,000");
    }

    void readsEverySpellingOfAPrior() {
        QCOMPARE(parse(with(R"("prior": "jeffreys")")).experiment.prior, jeffreysPrior);
        QCOMPARE(parse(with(R"("prior": {"kind": "weak", "rate": 0.2})")).experiment.prior, (Beta{3, 12}));
        QCOMPARE(parse(with(R"("prior": {"kind": "weak", "rate": 0.5, "strength": 8})")).experiment.prior,
                 (Beta{4, 4}));
    }

    void aListOfWeightsFollowsTheLiveVariants() {
        const Scenario scenario = parse(
            with(R"("events": [{"at": 9, "kind": "set_policy", "policy": {"kind": "fixed", "weights": [3, 4]}},
            {"at": 2, "kind": "add_variant", "name": "C", "rate": 0.1}, {"at": 3, "kind": "remove_variant", "name": "A"}])"));
        QCOMPARE(scenario.events.back().change, Change(Set<Policy>{{FixedSplit{{{"B", 3}, {"C", 4}}}}}));
    }

    void opensWhatWindowsEditorsSave() {
        const QString text = with(R"("seed": 7)").replace("A", "Größe").replace(", ", ",\r\n");
        for (const auto encoding :
             {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            const QByteArray bytes = QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
            writeFile(folder_.filePath("saved.json"), bytes.toStdString());
            QCOMPARE(openProject(folder_.filePath("saved.json")).project.scenario(), parse(text));
        }
        writeFile(folder_.filePath("saved.json"), text.toLatin1().toStdString());
        CHECK_CONTAINS(refusalOf([&] { openProject(folder_.filePath("saved.json")); }), "not UTF-8");
    }

    void saveThenOpenGivesTheSameProjectAndResult() {
        QVERIFY(rc::check([] {
            const Scenario scenario = pickScenario();
            const RunView view = viewAt(scenario, pick(0, scenario.users));
            const SavedProject saved{
                {{{"First", shared(pickScenario())}, {"a \"b\" ü", shared(scenario)}}, 1, 0},
                {view.now.users(), Fingerprint::of(view), true}};
            const SavedProject opened = parseProject(projectText(saved));
            RC_ASSERT(opened == saved);
            RC_ASSERT(sameView(viewAt(opened.project.scenario(), opened.bookmark.position), view));
        }));
    }

    void theComparisonThePlanAndTheRunAreSaved() {
        Scenario scenario = passkey(100);
        scenario.run = 7;
        SavedProject saved{Project::of(scenario)};
        saved.project.comparison = {0, {{0, {Set<MemoryRule>{Window{50}}, Set<Policy>{{TopTwo()}}}}}, 123};
        saved.project.plan = {
            .baseRate = 0.1, .lift = 0.05, .variants = 4, .dailyUsers = 250, .power = 0.9, .fromCounts = true};
        QCOMPARE(parseProject(projectText(saved)), saved);
    }

    // This file was saved by the first release. It must never be edited or made again.
    void formatOneOpensForEver() {
        const SavedProject saved = openProject(TEST_DATA "format-1.banditlab");
        QCOMPARE(saved.project.branches.size(), 2);
        QCOMPARE(saved.project.comparedName(), "Main");
        const Scenario& scenario = saved.project.scenario();
        QCOMPARE(scenario.events.size(), 11U);
        QCOMPARE(scenario.experiment.variants[1], (VariantSpec{"B", Beta{14, 6}, {143, 210}}));
        QCOMPARE(scenario.world.rates[1], 0.68);
        QVERIFY(!replayMismatch(saved.bookmark.result.value(), viewAt(scenario, saved.bookmark.position)));
    }

    void aFullDiskLeavesTheOldFile() {
        const QString path = folder_.filePath("full.banditlab");
        const SavedProject old{Project::of(passkey(10))};
        saveProject(old, path);
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit tight{100, limit.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        for (const std::size_t variants : {2, 900}) { // one fits in a write buffer, and one does not
            std::string why;
            setrlimit(RLIMIT_FSIZE, &tight);
            try {
                saveProject({Project::of(spread(variants, 0, 1, 10))}, path);
            } catch (const WriteError& fault) {
                why = fault.what();
            }
            setrlimit(RLIMIT_FSIZE, &limit);
            CHECK_CONTAINS(why, "full.banditlab was not saved: File too large");
            QCOMPARE(openProject(path), old);
        }
    }

    void aHugeFileIsRefusedUnread() {
        QFile huge(folder_.filePath("huge.banditlab"));
        QVERIFY(huge.open(QIODevice::WriteOnly));
        QVERIFY(huge.resize((256 << 20) + 1));
        CHECK_CONTAINS(refusalOf([&] { openProject(huge.fileName()); }), "limit of 256 MB");
    }
};

QTEST_APPLESS_MAIN(FilesTest)
#include "files_test.moc"
