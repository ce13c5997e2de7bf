// Clicks, types, scrubs, undoes, imports and closes at random, while runs go on.
#include <QAbstractSlider>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QRandomGenerator>
#include <QTableView>

#include "core/formats/project_file.h"
#include "core/sim/validation.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"
#include "tests/support/window_driver.h"

namespace banditlab {
namespace {

/// These reach beyond the window: the network, the desktop, or its end.
const QStringList forbidden{"Connect", "Address", "Admin token", "Open", "&Quit"};

class Monkey {
public:
    Monkey(WindowDriver& window, quint32 seed) : window_(window), dice_(seed) {
        // These wait in an event loop of their own, where the monkey could never act again.
        QObject::connect(&sweeper_, &QTimer::timeout, [] {
            if (QWidget* menu = QApplication::activePopupWidget()) menu->close();
            QWidget* modal = QApplication::activeModalWidget();
            if (modal != nullptr && (modal->inherits("QFileDialog") || modal->inherits("QMessageBox") ||
                                     modal->inherits("QInputDialog")))
                modal->close();
        });
        sweeper_.start(1);
    }

    void act() {
        QWidget* modal = QApplication::activeModalWidget();
        const int roll = dice_.bounded(100);
        if (modal != nullptr && roll < 15)
            modal->close();
        else if (modal != nullptr || roll < 72)
            touch(anyControl(modal ? modal : stage()));
        else if (roll < 90)
            chooseFromMenus();
        else if (roll < 96)
            window_.playback().play();
        else if (roll < 98)
            window_.document().undoStack().undo();
        else
            window_.openPaths({TEST_DATA "two_weeks.csv"});
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// The window, or the presentation in its place.
    QWidget* stage() const {
        for (QWidget* top : QApplication::topLevelWidgets())
            if (top->isVisible() && top->inherits("banditlab::Presentation")) return top;
        return &window_;
    }

private:
    template <class Item>
    Item any(const QList<Item>& items) {
        return items[dice_.bounded(items.size())];
    }

    QWidget* anyControl(QWidget* parent) {
        QList<QWidget*> controls = parent->findChildren<QWidget*>();
        controls.removeIf([](const QWidget* control) {
            return !control->isVisible() || !control->isEnabled() ||
                   (control->focusPolicy() == Qt::NoFocus && !control->hasMouseTracking()) ||
                   forbidden.contains(control->accessibleName()) ||
                   forbidden.contains(control->property("text").toString());
        });
        return controls.empty() ? parent : any(controls);
    }

    void chooseFromMenus() {
        QAction* action = any(window_.findChildren<QAction*>());
        // A new theme restyles every control, which would take most of the test's time.
        if (action->menu() == nullptr && !forbidden.contains(action->text()) &&
            (action->actionGroup() == nullptr || dice_.bounded(10) == 0) && window_.isVisible())
            action->trigger();
    }

    void touch(QWidget* control) {
        const auto anywhere = [&] {
            return QPoint(dice_.bounded(std::max(1, control->width())),
                          dice_.bounded(std::max(1, control->height())));
        };
        if (auto* button = qobject_cast<QAbstractButton*>(control)) {
            button->click();
        } else if (auto* field = qobject_cast<QLineEdit*>(control)) {
            field->selectAll();
            QTest::keyClicks(field, any<QString>({"0", "1", "2", "7", "0.5", "50", "99.9", "300", "4000", "-1",
                                                  "1e99", "x", "<b>&"}));
            QTest::keyClick(field, Qt::Key_Return);
        } else if (qobject_cast<QComboBox*>(control) || qobject_cast<QAbstractSlider*>(control) ||
                   dice_.bounded(3) == 0) {
            QTest::keyClick(control, any<Qt::Key>({Qt::Key_Up, Qt::Key_Down, Qt::Key_Left, Qt::Key_End,
                                                   Qt::Key_Plus, Qt::Key_5, Qt::Key_Delete}));
        } else {
            const QPointer dragged(qobject_cast<QAbstractScrollArea*>(control)
                                       ? qobject_cast<QAbstractScrollArea*>(control)->viewport()
                                       : control);
            const QPoint end = anywhere();
            QTest::mousePress(dragged, Qt::LeftButton, {}, anywhere());
            if (dragged) QTest::mouseMove(dragged, end);
            if (dragged) QTest::mouseRelease(dragged, Qt::LeftButton, {}, end);
        }
    }

    WindowDriver& window_;
    QRandomGenerator dice_;
    QTimer sweeper_;
};

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void leavesAProjectThatSavesReplaysAndUndoes_data() {
        QTest::addColumn<quint32>("seed");
        for (int seed = 1; seed <= std::max(3, qEnvironmentVariableIntValue("MONKEYS")); ++seed)
            QTest::addRow("%d", seed) << static_cast<quint32>(seed);
    }

    void leavesAProjectThatSavesReplaysAndUndoes() {
        QFETCH(quint32, seed);
        WindowDriver window;
        Monkey monkey(window, seed);
        for (int action = 0; action < 300; ++action) monkey.act();
        while (QWidget* modal = QApplication::activeModalWidget()) modal->close();
        if (monkey.stage() != &window) monkey.stage()->close();

        window.playback().pause();
        const Project& project = window.document().project();
        const RunView& shown = window.settle();
        QVERIFY(sameView(shown, viewAt(validated(project.scenario()), shown.now.users())));
        QCOMPARE(parseProject(projectText({project})).project, project);
        const Project edited = project;
        QUndoStack& steps = window.document().undoStack();
        const int done = steps.index();
        steps.setIndex(0);
        steps.setIndex(done);
        QCOMPARE(project, edited);
        window.playback().play(); // so that it closes in mid-run
    }
};

} // namespace banditlab

WINDOW_TEST_MAIN(banditlab::MonkeyTest)
#include "monkey_test.moc"
