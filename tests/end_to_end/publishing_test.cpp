#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

#include "core/base/whole_file.h"
#include "core/tables/zip_archive.h"
#include "tests/support/checks.h"
#include "tests/support/program.h"

namespace banditlab {

class PublishingTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString scenario_ = folder_.filePath("small.json");

private slots:
    void initTestCase() {
        writeFile(
            scenario_,
            R"({"format": 1, "users": 900, "variants": [{"name": "A", "rate": 0.1}, {"name": "B", "rate": 0.2}]})");
    }

    void everyListedChartCanBeDrawn() {
        const QString picture = folder_.filePath("chart.png");
        for (const QStringList& input :
             {QStringList{scenario_}, {TEST_DATA "two_weeks.csv"}, {scenario_, scenario_, "--runs", "20"}}) {
            const QStringList lines =
                runProgram(QStringList{"chart", "--list"} + input).out.split('\n', Qt::SkipEmptyParts);
            QCOMPARE_GE(lines.size(), 3);
            for (const QString& line : lines) {
                QFile::remove(picture);
                const Finished drawn = runProgram(QStringList{"chart", "--chart", line.section(' ', 0, 0),
                                                              "--output", picture, "--size", "400x300"} +
                                                  input);
                QCOMPARE(drawn.err, "");
                QCOMPARE(QImage(picture).size(), QSize(400, 300));
            }
        }
    }

    void aProjectReportsOnAnyOfItsPages() {
        const QString page = folder_.filePath("report.html");
        QCOMPARE(
            runProgram({"report", TEST_DATA "format-1.banditlab", "--page", "simulate", "-o", page}).status, 0);
        CHECK_CONTAINS(readTextFile(page), "Simulated experiment · format-1.banditlab");
        runProgram({"report", TEST_DATA "format-1.banditlab", "--page", "compare", "--runs", "8", "-o", page});
        CHECK_CONTAINS(readTextFile(page), "8 of each");
        runProgram({"report", "--counts", "A=10/100", "B=15/100", "--prior", "2,5", "-o", page});
        CHECK_CONTAINS(readTextFile(page), "Beta(2, 5)");
    }

    void aRefusalLeavesTheOldFile_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("message");
        for (const auto& [arguments, message] : {std::pair{"--chart pie", "cumulative"},
                                                 {"--chart pending", "nothing to show"},
                                                 {"--chart lift --size big", "1600x900"},
                                                 {"--chart lift --size 99999x99999", "12,000"},
                                                 {"--chart lift --dpi nan", "DPI"},
                                                 {"--chart lift --page analyse", "nothing for that page"}})
            QTest::newRow(arguments) << arguments << message;
    }

    void aRefusalLeavesTheOldFile() {
        QFETCH(QString, arguments);
        QFETCH(QString, message);
        const QString old = folder_.filePath("old.svg");
        writeFile(old, "old");
        const Finished refused = runProgram(QStringList{"chart", scenario_, "-o", old} + arguments.split(' '));
        QCOMPARE(refused.status, 2);
        CHECK_CONTAINS(refused.err, message);
        QCOMPARE(readTextFile(old), "old");
    }

    void theInputIsNeverWrittenOver() {
        const QString table = folder_.filePath("counts.csv");
        const std::string counts = "variant,visitors,conversions\nA,100,10\nB,100,15\n";
        writeFile(table, counts);
        CHECK_CONTAINS(runProgram({"chart", table, "--chart", "lift", "-o", table}).err, "that is the input");
        QProcess redirected;
        redirected.setStandardInputFile(table);
        redirected.start(PROGRAM, {"chart", "-", "--chart", "lift", "-o", table});
        QVERIFY(redirected.waitForFinished());
        CHECK_CONTAINS(QString(redirected.readAllStandardError()), "that is the input");
        QCOMPARE(readTextFile(table), counts);
    }

    void aDecimalCommaChangesNoFile() {
        QCOMPARE(
            QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", folder_.filePath("de_DE.UTF-8")}), 0);
        const auto written = [&](const char* locale, const QString& suffix) {
            const QString path = folder_.filePath(QString("chart-%1.%2").arg(locale, suffix));
            qputenv("LOCPATH", folder_.path().toUtf8());
            qputenv("LC_ALL", locale);
            runProgram({"chart", scenario_, "--chart", "regret", "-o", path});
            qunsetenv("LC_ALL");
            qunsetenv("LOCPATH");
            if (suffix != "xlsx") return readTextFile(path);
            const Progress progress;
            return ZipArchive(path, "", progress)
                .textFrom("xl/worksheets/sheet1.xml", "<worksheet")
                .toStdString();
        };
        for (const char* suffix : {"xlsx", "csv", "svg"})
            QCOMPARE(written("de_DE.UTF-8", suffix), written("C.UTF-8", suffix));
    }
};

} // namespace banditlab

QTEST_GUILESS_MAIN(banditlab::PublishingTest)
#include "publishing_test.moc"
