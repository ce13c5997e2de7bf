#include <nlohmann/json.hpp>

#include <QProcess>
#include <QTemporaryDir>

#include "core/formats/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"
#include "tests/support/window_driver.h"

using namespace banditlab;

namespace {

nlohmann::json answer(const QStringList& arguments) {
    return nlohmann::json::parse(runProgram(arguments + QStringList("--json")).out.toStdString());
}

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void analysesThePasskeyExperiment() {
        const QStringList command{"analyze", "--counts", "A=3244/4625", "B=1433/2100", "C=1396/2022"};
        const nlohmann::json json = answer(command);
        CHECK_NEAR(json["variants"][0]["prob_best"], 0.781138619376, 1e-9);
        QCOMPARE(json["leader"], "A");
        QVERIFY(json.at("winner").is_null());
        QVERIFY(json["variants"][0].at("lift_interval").is_null());
        QCOMPARE(answer(command + QStringList{"--threshold", "0.75"})["winner"], "A");
        QCOMPARE(answer(command + QStringList{"--lower-is-better"})["leader"], "B");
        QCOMPARE(answer(command + QStringList{"--split", "1,1,1"})["split"]["mismatch"], true);
        CHECK_CONTAINS(runProgram(command).out, "Inconclusive: A leads with a 78.1% chance to be best");
    }

    void analysesFilesAndStandardInput() {
        const nlohmann::json json = answer({"analyze", TEST_DATA "two_weeks.csv"});
        QCOMPARE(json["method"], "within_periods");
        QCOMPARE(json["leader"], "B");
        QCOMPARE(json["pooled"]["winner"], "A");
        QCOMPARE(answer({"analyze", "--split", "3,7", TEST_DATA "two_weeks.csv", "--date", "none"})["winner"],
                 "A");
        const Finished piped = runProgram({"analyze", "-", "--columns", "old=a/b", "--columns", "new=c/d"},
                                          "a,b,c,d\n10,100,15,100\n\n");
        CHECK_CONTAINS(piped.out, "new leads with a 85.3% chance");
        CHECK_CONTAINS(piped.err, "Left out line 3 of standard input: empty");
    }

    void theWindowSimulateAndRunZeroOfAStudyAgree() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("live.banditlab");
        WindowDriver window;
        window.goTo(2'345);
        click(&window, "Add variant now");
        click(dialog(), "OK");
        click(&window, "Decay");
        const Sample live = window.goTo(52'000).now;
        QVERIFY(window.files().saveAs(path));

        const nlohmann::json simulated = answer({"simulate", path});
        QCOMPARE(simulated["expected_regret"], live.regret);
        QCOMPARE(simulated["conversions"], live.conversions);
        QCOMPARE(simulated["variants"][3]["alpha"], live.reading.variants[3].posterior.alpha);
        QCOMPARE(answer({"study", path, "--runs", "1"})["studies"][0]["expected_regret"]["mean"], live.regret);
        QCOMPARE_NE(answer({"simulate", path, "--run", "1"}).at("expected_regret").get<double>(), live.regret);
        QCOMPARE(runProgram({"simulate", path}).err, "");
    }

    void rangesOfRunsJoinIntoTheWholeStudy() {
        const auto lines = [](const QString& runs) {
            return runProgram({"study", TEST_DATA "format-1.banditlab", "--csv", "--runs", runs})
                .out.split('\n', Qt::SkipEmptyParts)
                .sliced(1);
        };
        QCOMPARE(lines("10").size(), 20);
        QCOMPARE(lines("0-2") + lines("3-9"), lines("10"));
    }

    void plansFromRatesOrFromCounts() {
        const QStringList plan{"plan", "--lift", "0.25", "--daily-users", "100", "--runs", "32"};
        QCOMPARE(answer(plan + QStringList{"--base-rate", "0.04"})["too_little_traffic"], true);
        const nlohmann::json json = answer(plan + QStringList{"--counts", "A=30/100", "B=35/100", "C=9/40"});
        QCOMPARE(json["variants"], 3);
        QCOMPARE(json["designs"].size(), 3);
        QCOMPARE(json["too_little_traffic"], false);
        CHECK_CONTAINS(runProgram(plan + QStringList{"--counts", "A=3244/4625", "B=1433/2100"}).out,
                       "would usually not find the best");
    }

    void aProjectsBranchesAreCompared() {
        const nlohmann::json json = answer({"study", TEST_DATA "format-1.banditlab", "--runs", "8"});
        QCOMPARE(json["studies"].size(), 2);
        QCOMPARE(json["differences"][0]["against"], "format-1: Main");
        QCOMPARE(answer({"simulate", TEST_DATA "format-1.banditlab", "--branch", "Main"})["variants"].size(),
                 3);
        CHECK_CONTAINS(runProgram({"simulate", TEST_DATA "format-1.banditlab"}).out, "are stuck");
    }

    void badInputExitsWithTwo_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* command, const char* message) {
            QTest::newRow(message) << command << message;
        };
        row("analyze --counts A=12/10 B=1/2", "A: more conversions (12) than visitors (10)");
        row("analyze --counts A=1/2 A=1/3", "two variants have this name");
        row("analyze --counts A=1/2", "at least two variants");
        row("analyze --counts A=3,244/4,625 B=1/2", "--counts A=3,244/4,625: expected NAME=");
        row("analyze --counts A=1.200/4.000 B=1/2", "no thousands separator");
        row("analyze --counts A=-1/2 B=1/2", "A.conversions: -1 is out of range");
        row("analyze --counts A=1/10000000001 B=1/2", "to 10,000,000,000");
        row("analyze --counts A=1/2 B=1/2 --prior 0,1", "prior.alpha");
        row("analyze --counts A=1/2 B=1/2 --control Z", "no variant is called \"Z\"");
        row("analyze --counts A=1/2 B=1/2 --threshold 95", "such as 0.95");
        row("analyze - --blank maybe", "expected zero|skip");
        row("analyze - --date a --date b", "--date: it takes one value");
        row("analyze --counts A=1/2 B=1/2 --split even", "expected a weight for each variant");
        row("analyze p.banditlab --where a=b", "options such as --where cannot apply");
        row("analyze", "give it a file");
        row("simulate missing.json", "missing.json: cannot open it");
        row("simulate x --seed -1", "not a whole number");
        row("study :/examples/passkey.json --runs 10000001", "runs: 10,000,001 is out of range");
        row("simulat x", "neither a file nor");
    }
    void badInputExitsWithTwo() {
        QFETCH(QString, command);
        QFETCH(QString, message);
        const Finished finished = runProgram(QProcess::splitCommand(command));
        CHECK_CONTAINS(finished.err, message);
        QCOMPARE(finished.status, 2);
        QVERIFY(finished.out.isEmpty());
    }

    void theWindowSaysThatItNeedsADisplay() {
        const Finished finished = runProgram({});
        QCOMPARE(finished.status, 1);
        CHECK_CONTAINS(finished.err, "no display");
    }
};

WINDOW_TEST_MAIN(CommandsTest)
#include "commands_test.moc"
