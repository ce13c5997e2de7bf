#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QTableView>
#include <QTemporaryDir>

#include "core/base/whole_file.h"
#include "core/formats/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/tables.h"
#include "tests/support/window_driver.h"
#include "ui/analyse/analyse_page.h"
#include "ui/analyse/import_dialog.h"
#include "ui/charts/chart_view.h"
#include "ui/widgets/notice_bar.h"

using namespace banditlab;

namespace {

QString answer(const WindowDriver& window, const char* label = "verdict") {
    const auto* page = window.findChild<AnalysePage*>();
    waitUntil([page] { return !page->isUnfinished(); });
    return page->findChild<QLabel*>(label)->text();
}

QWidget* readDialog() {
    auto* open = qobject_cast<ImportDialog*>(dialog());
    waitUntil([open] { return !open->isReading(); });
    QCoreApplication::processEvents();
    return open;
}

QString counts(WindowDriver& window) {
    return totalsText(*window.document().project().data);
}

void typeInGrid(QTableView* grid, int row, int column, const QString& text) {
    grid->setCurrentIndex(grid->model()->index(row, column));
    QTest::keyClick(grid, Qt::Key_F2);
    QWidget* field = grid->indexWidget(grid->currentIndex());
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    waitUntil([grid] { return grid->indexWidget(grid->currentIndex()) == nullptr; });
}

} // namespace

class AnalyseTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

private slots:
    void theAnswerFollowsTheGridAndTheOptions() {
        WindowDriver window;
        click(&window, "Analyse");
        auto* grid = find<QTableView>(&window, "Counts");
        const QAbstractItemModelTester tester(grid->model());
        CHECK_CONTAINS(answer(window), "A leads with a 78.1% chance");
        type(&window, "Chance needed", "75");
        QCOMPARE(answer(window), "A wins: 78.1% chance to be best.");
        choose(&window, "Planned split", "As under Plan");
        CHECK_CONTAINS(answer(window), "not split as planned");
        choose(&window, "Planned split", "Not known");

        typeInGrid(grid, 3, 0, "D");
        typeInGrid(grid, 3, 2, "1,500");
        QCOMPARE(answer(window), "No verdict yet.");
        typeInGrid(grid, 3, 1, "2,000");
        CHECK_CONTAINS(answer(window), "D wins");
        click(&window, "Lower is better");
        CHECK_CONTAINS(answer(window), "B leads");

        typeInGrid(grid, 0, 1, "4.000");
        CHECK_CONTAINS(window.notice(), "“4.000” is not a whole number");
        click(&window, "Remove");
        QCOMPARE(counts(window), "B=1433/2100 C=1396/2022 D=1500/2000");
    }

    void anOrdinaryFileImportsInOneClickAndOneUndoStep() {
        WindowDriver window;
        const QString before = counts(window);
        window.openPaths({TEST_DATA "two_weeks.csv"});
        QCOMPARE(find<QComboBox>(readDialog(), "Date")->currentText(), "date (guessed)");
        click(dialog(), "Import");
        CHECK_CONTAINS(answer(window), "B wins");
        CHECK_CONTAINS(answer(window, "notes"), "By plain totals, A would win");
        QCOMPARE(find<ChartView>(&window, "Share of traffic over time")->plot().chart.series[1].points[1].value,
                 0.9);

        QVERIFY(window.files().saveAs(folder_.filePath("data.banditlab")));
        const SavedProject saved = openProject(folder_.filePath("data.banditlab"));
        QCOMPARE(saved.project, window.document().project());
        QCOMPARE(saved.bookmark.page, Page::Analyse);
        trigger(&window, "Undo Import two_weeks.csv");
        QCOMPARE(counts(window), before);
    }

    void theDialogAsksWhatTheCommandLineWould() {
        const QString path = folder_.filePath("funnel.xlsx");
        writeWorkbook(path, {{"Old", sheetRows("Pageviews,Clicks,Signups\n900,100,10\n800,90,")},
                             {"New", sheetRows("Pageviews,Clicks,Signups\n950,120,15")}});
        WindowDriver window;
        window.openPaths({path});
        QVERIFY(!find<QAbstractButton>(readDialog(), "Import")->isEnabled());
        click(dialog(), "Clicks");
        CHECK_CONTAINS(readDialog()->findChild<NoticeBar*>()->text(), "sheet Old, row 3: \"Signups\" is blank");
        click(dialog(), "not known yet: leave them out");
        CHECK_CONTAINS(readDialog()->findChild<QLabel*>("notes")->text(),
                       "Left out row 3 of funnel.xlsx, sheet Old: a blank count (90 visitors)");
        click(dialog(), "Import");
        QCOMPARE(counts(window), "Old=10/100 New=15/120");
    }

    void theDialogTakesRepeatedOptions() {
        const QString path = folder_.filePath("weeks.xlsx");
        const std::string rows = sheetRows(
            "headline,image,os,views,clicks\nBees,1,ios,90,9\nBees,2,a;b,80,7\nBees,2,bot,9,9\nNone,,ios,5,1");
        writeWorkbook(path, {{"One", rows}, {"Two", rows}, {"Three", rows}});
        WindowDriver window;
        window.openPaths({path});
        choose(readDialog(), "Sheet", "One");
        choose(readDialog(), "Sheet 2", "Three");
        choose(readDialog(), "Variant", "headline");
        choose(readDialog(), "Variant 2", "image");
        type(readDialog(), "Only rows", "os=ios", false);
        type(readDialog(), "Only rows 2", "os=a;b", false);
        click(readDialog(), "not enrolled: leave them out");
        CHECK_CONTAINS(readDialog()->findChild<QLabel*>("notes")->text(),
                       "os = ios or a;b; the sheets One, Three");
        click(dialog(), "Import");
        QCOMPARE(counts(window), "Bees / 1=18/180 Bees / 2=14/160");

        QVERIFY(window.files().saveAs(folder_.filePath("weeks.banditlab")));
        QCOMPARE(openProject(folder_.filePath("weeks.banditlab")).project, window.document().project());
    }

    void anImportDoesNotInheritTheLastOnesDirection() {
        WindowDriver window;
        click(&window, "Analyse");
        click(&window, "Lower is better");
        choose(&window, "Planned split", "Any: do not check");
        window.openPaths({TEST_DATA "two_weeks.csv"});
        click(readDialog(), "Import");
        QCOMPARE(window.document().project().analysis, AnalysisOptions());
        CHECK_CONTAINS(answer(window), "B wins");
    }

    void cancellingAnImportChangesNothing() {
        writeFile(folder_.filePath("log.csv"),
                  ("variant,converted\n" + QByteArray("A,1\nB,0\n").repeated(1'000'000)).toStdString());
        WindowDriver window;
        window.openPaths({folder_.filePath("log.csv")});
        click(dialog(), "Cancel");
        QTRY_COMPARE(window.findChild<ImportDialog*>(), nullptr);
        QVERIFY(!window.document().isModified());
    }

    void pastedCellsAreReadAsATableOrAsNumbers() {
        WindowDriver window;
        QApplication::clipboard()->setText("Old\t1,000\t100\nNew\t1,200\t150\n");
        trigger(&window, "Paste counts");
        click(readDialog(), "Import");
        QCOMPARE(counts(window), "Old=100/1000 New=150/1200");

        auto* grid = find<QTableView>(&window, "Counts");
        grid->setCurrentIndex(grid->model()->index(0, 2));
        QApplication::clipboard()->setText("7\r\n9\r\n");
        click(&window, "Paste");
        QCOMPARE(counts(window), "Old=7/1000 New=9/1200");
    }

    void simulatingStartsAfreshAndCompareFollows() {
        WindowDriver window;
        window.openPaths({TEST_DATA "two_weeks.csv"});
        click(readDialog(), "Import");
        answer(window);
        click(&window, "Simulate from here");
        QCOMPARE(window.settle().now.reading.variants[0].posterior, uniformPrior);
        const ComparisonResults::Request request = window.document().project().comparisonRequest();
        QVERIFY(!request.scenarios.empty());
        for (const Scenario& compared : request.scenarios) {
            QCOMPARE(compared.experiment.variants, window.document().scenario().experiment.variants);
            QCOMPARE(compared.world.rates, window.document().scenario().world.rates);
        }
    }

    void simulatingCanStartFromTheEvidence() {
        WindowDriver window;
        click(&window, "Analyse");
        answer(window);
        click(&window, "knowing these counts");
        click(&window, "Simulate from here");
        CHECK_CONTAINS(window.notice(), "knowing the outcomes of 8,747 earlier visitors");
        const RunView& view = window.settle();
        QCOMPARE(view.now.trueRates[0], 3245.0 / 4627);
        CHECK_NEAR(view.now.standings.probBest[0], 0.781138619376, 1e-9);
        QVERIFY(find<QAbstractButton>(&window, "Run"));
        QCOMPARE(window.document().project().branches.size(), 2);
    }
};

WINDOW_TEST_MAIN(AnalyseTest)
#include "analyse_test.moc"
