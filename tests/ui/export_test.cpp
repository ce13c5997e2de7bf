#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QTemporaryDir>

#include "core/base/whole_file.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"
#include "tests/support/window_driver.h"
#include "ui/compare/compare_page.h"
#include "ui/export/export_dialog.h"
#include "ui/shell/export_menu.h"
#include "ui/widgets/table_view.h"

namespace banditlab {

class ExportTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    static ExportDialog* exportDialog() { return qobject_cast<ExportDialog*>(dialog()); }

private slots:
    void thereIsNothingToExportBeforeARun() {
        WindowDriver window;
        click(&window, "Export this chart");
        CHECK_CONTAINS(window.notice(), "nothing to export yet");
    }

    void aChartIsSavedWhileTheRunGoesOnAndTheChoicesAreRemembered() {
        WindowDriver window;
        window.load(passkey(100'000'000));
        click(&window, "Run");
        window.waitForUser(50);
        click(&window, "Export this chart");
        choose(dialog(), "Size", "Square");
        choose(dialog(), "Background", "Dark");
        type(dialog(), "Resolution", "100");
        click(dialog(), "Copy picture");
        QCOMPARE(QApplication::clipboard()->image().size(), QSize(600, 600));
        window.waitForUser(window.playback().position() + 50);
        exportDialog()->saveTo(folder_.filePath("one.png"));
        QCOMPARE(QImage(folder_.filePath("one.png")).size(), QSize(600, 600));
        QVERIFY(window.playback().isPlaying());

        trigger(&window, "All charts");
        QCOMPARE(find<QComboBox>(dialog(), "Size")->currentText(), "Square");
        QCOMPARE(find<QComboBox>(dialog(), "Background")->currentText(), "Dark");
        choose(dialog(), "Format", "SVG, for the web and slides");
        type(dialog(), "Title", "Where <traffic> went");
        exportDialog()->saveTo(folder_.path());
        QCOMPARE(QDir(folder_.path()).entryList({"*.svg"}),
                 QStringList({"cumulative.svg", "posterior.svg", "prob-best.svg", "rolling.svg"}));
        CHECK_CONTAINS(readTextFile(folder_.filePath("cumulative.svg")), "Where &lt;traffic&gt; went");
    }

    void aFailedWriteSaysWhy() {
        WindowDriver window;
        window.goTo(500);
        click(&window, "Export this chart");
        exportDialog()->saveTo(folder_.filePath("missing/chart.png"));
        CHECK_CONTAINS(dialog()->findChild<QLabel*>("error")->text(), "No such file or directory");
        click(dialog(), "Close");
        window.findChild<ExportMenu*>()->saveReport(folder_.filePath("missing/report.pdf"));
        QTRY_VERIFY(window.notice().contains("report.pdf was not saved"));
    }

    void eachPageWritesItsOwnReport() {
        WindowDriver window;
        window.load(passkey(500));
        window.goTo(500);
        const QString path = folder_.filePath("report.html");
        for (const auto& [page, words] :
             {std::pair{"Simulate", "one simulated run"}, {"Compare", "same simulated users"}}) {
            click(&window, page);
            waitUntil([&] { return !window.findChild<ComparePage*>()->isUnfinished(); });
            window.findChild<ExportMenu*>()->saveReport(path);
            CHECK_CONTAINS(window.notice(), "Writing"); // the window has not waited for it
            waitUntil([&] { return window.notice().startsWith("Saved"); });
            CHECK_CONTAINS(readTextFile(path), words);
        }
        CHECK_CONTAINS(readTextFile(path), "Random seed");
    }

    void aHalfCalculatedPlanIsNotExported() {
        WindowDriver window;
        const QString path = folder_.filePath("plan.html");
        click(&window, "Plan");
        const auto refusesToExport = [&] {
            window.findChild<ExportMenu*>()->saveReport(path);
            return window.notice().contains("has not finished calculating");
        };
        QVERIFY(refusesToExport());
        click(&window, "Cancel");
        QVERIFY(refusesToExport());
        QVERIFY(!QFile::exists(path));
    }

    void tablesCopyAsCellsAndNamesStayText() {
        WindowDriver window;
        Scenario scenario = passkey(500);
        scenario.experiment.variants[0].name = "=1+1";
        scenario.experiment.variants[1].name = "+2";
        window.load(scenario);
        auto* table = find<TableView>(&window, "Variants");
        trigger(table, "Copy");
        const QStringList lines = QApplication::clipboard()->text().split('\n');
        QVERIFY(lines[0].startsWith("Variant\tVisitors\tConversions\tObserved rate\t"));
        QVERIFY(lines[1].startsWith("'=1+1\t0\t0\t"));
        QVERIFY(lines[2].startsWith("'+2\t"));
        table->selectColumn(1);
        trigger(table, "Copy");
        QCOMPARE(QApplication::clipboard()->text(), "0\n0\n0\n");
    }
};

} // namespace banditlab

WINDOW_TEST_MAIN(banditlab::ExportTest)
#include "export_test.moc"
