#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QTemporaryDir>

#include "core/base/whole_file.h"
#include "core/formats/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"
#include "tests/support/window_driver.h"

using namespace banditlab;

namespace {

/// Runs one of this test's own functions in a process that can be killed.
class Victim : public QProcess {
public:
    Victim(const QString& function, const QString& path) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("VICTIM_FILE", path);
        setProcessEnvironment(environment);
        start(QCoreApplication::applicationFilePath(), {function});
    }

    /// Kills it as soon as it has said this line.
    bool killAfter(const QByteArray& line) {
        QByteArray said;
        while (!said.contains(line + '\n') && waitForReadyRead(60'000)) said += readAll();
        kill();
        return waitForFinished() && said.contains(line + '\n');
    }
};

void say(const QString& line) {
    QTextStream(stdout) << line << Qt::endl;
}

} // namespace

class ProjectsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString victimFile_ = qEnvironmentVariable("VICTIM_FILE");

    // These two are the victims' parts.
    void saveForEver() {
        WindowDriver window;
        for (int seed = 1; window.files().saveAs(victimFile_); ++seed) {
            say(QString("saved %1").arg(seed - 1));
            Scenario scenario = spread(500, 0, 1, 10);
            scenario.seed = seed;
            window.document().edit("Next", scenario);
        }
    }

    void editAndWait() {
        WindowDriver window;
        if (victimFile_ != "untitled") window.files().saveAs(victimFile_);
        window.goTo(700);
        click(&window, "Window");
        const QString recovery = qEnvironmentVariable("XDG_DATA_HOME") + "/banditlab/banditlab/recovery";
        QTRY_VERIFY(!QDir(recovery, "*.banditlab").entryList().isEmpty());
        say("autosaved");
        QEventLoop().exec();
    }

private slots:
    void initTestCase() {
        if (victimFile_.isEmpty()) return;
        if (QCoreApplication::arguments().contains("aKillDuringASaveLosesNoSavedWork")) saveForEver();
        editAndWait();
    }

    void aProjectReopensWhereItWasLeft() {
        const QString path = folder_.filePath("lesson.banditlab");
        WindowDriver first;
        first.goTo(3'000);
        click(&first, "Branch");
        click(&first, "Decay");
        first.goTo(9'000);
        QVERIFY(first.isWindowModified());
        QVERIFY(first.files().saveAs(path));
        QVERIFY(!first.isWindowModified());

        WindowDriver second;
        trigger(&second, path.left(10)); // under "Open recent", which cuts the middle out of a long path
        QVERIFY(sameView(second.settle(), first.settle()));
        QCOMPARE(second.document().project(), first.document().project());
        QVERIFY(second.windowTitle().startsWith("lesson.banditlab"));
        QVERIFY(second.notice().isEmpty());
    }

    void aProjectSavedOnTheLivePageShowsNoSimulationInItsPlace() {
        const QString path = folder_.filePath("live.banditlab");
        WindowDriver window;
        window.goTo(3'000);
        click(&window, "Live");
        QVERIFY(window.files().saveAs(path));
        window.files().startNew();
        window.files().open(path);
        window.settle();
        QCOMPARE(window.editor().page(), Page::Live);
    }

    void twoWindowsDoNotOverwriteEachOtherUnasked() {
        const QString path = folder_.filePath("shared.banditlab");
        WindowDriver first;
        QVERIFY(first.files().saveAs(path));
        WindowDriver second;
        second.files().open(path);
        click(&first, "Decay");
        QVERIFY(first.files().save());

        click(&second, "Window");
        answerNextPrompt(QMessageBox::Cancel);
        QVERIFY(!second.files().save());
        QCOMPARE(openProject(path).project, first.document().project());
        answerNextPrompt(QMessageBox::Yes);
        QVERIFY(second.files().save());
        QCOMPARE(openProject(path).project, second.document().project());
        QVERIFY(second.files().save()); // and it is not asked again
    }

    void aDroppedScenarioOpensAndIsNeverSavedOver() {
        const QString path = folder_.filePath("plain.json");
        saveScenario(spread(4, 0.1, 0.2, 77), path);
        WindowDriver window;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &enter);
        QApplication::sendEvent(&window, &drop);
        QTRY_COMPARE(window.document().scenario().users, 77);
        QVERIFY(window.document().path().isEmpty());
    }

    void aFailedOpenOrSaveLosesNothing() {
        WindowDriver window;
        click(&window, "Decay");
        const Project work = window.document().project();
        writeFile(folder_.filePath("cut.banditlab"), projectText({work}).substr(0, 90));
        window.files().open(folder_.filePath("cut.banditlab"));
        CHECK_CONTAINS(window.notice(), "cut.banditlab: this is not valid JSON");
        QVERIFY(!window.files().saveAs(folder_.filePath("no such folder/x.banditlab")));
        CHECK_CONTAINS(window.notice(), "was not saved: No such file or directory");
        QCOMPARE(window.document().project(), work);
        QVERIFY(window.isWindowModified());
        QVERIFY(window.document().path().isEmpty());
    }

    void aReplayThatDiffersIsPointedOut() {
        SavedProject saved{Project::of(passkey(900)), {500, Fingerprint::of(viewAt(passkey(900), 500))}};
        ++saved.bookmark.result->conversions;
        saveProject(saved, folder_.filePath("odd.banditlab"));
        WindowDriver window;
        window.files().open(folder_.filePath("odd.banditlab"));
        window.settle();
        CHECK_CONTAINS(window.notice(), "does not match the saved result");
    }

    void closingAsksAboutUnsavedWork() {
        const QString path = folder_.filePath("closing.banditlab");
        WindowDriver window;
        QVERIFY(window.files().saveAs(path));
        click(&window, "Days");
        answerNextPrompt(QMessageBox::Cancel);
        QVERIFY(!window.close());
        answerNextPrompt(QMessageBox::Save);
        QVERIFY(window.close());
        QCOMPARE(openProject(path).project, window.document().project());
        QVERIFY(!RecoveryFile::findOrphan());
    }

    void aKillDuringASaveLosesNoSavedWork() {
        const QString path = folder_.filePath("killed.banditlab");
        for (const unsigned saves : {1, 2, 5, 9}) {
            QVERIFY(Victim(QTest::currentTestFunction(), path).killAfter("saved " + QByteArray::number(saves)));
            const Scenario scenario = openProject(path).project.scenario();
            QCOMPARE_GE(scenario.seed, saves);
            QCOMPARE(scenario.experiment.variants.size(), 500);
        }
    }

    void workIsOfferedBackAfterAKill() {
        for (const QString& path : {QString("untitled"), folder_.filePath("crashed.banditlab")}) {
            QVERIFY(Victim(QTest::currentTestFunction(), path).killAfter("autosaved"));
            WindowDriver window;
            window.files().offerRecovery();
            CHECK_CONTAINS(window.notice(), QFileInfo(path).fileName());
            click(&window, "Recover");
            QCOMPARE(window.settle().now.users(), 700);
            QCOMPARE(window.document().scenario().events.size(), 1);
            QVERIFY(window.isWindowModified());
            if (path != "untitled") {
                QCOMPARE(window.document().path(), path);
                QVERIFY(openProject(path).project.scenario().events.empty());
            }
            QVERIFY(!RecoveryFile::findOrphan()); // this window's own copy is not on offer while it lives
            answerNextPrompt(QMessageBox::Discard);
            QVERIFY(window.close());
        }
    }
};

WINDOW_TEST_MAIN(ProjectsTest)
#include "projects_test.moc"
