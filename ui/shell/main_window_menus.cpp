#include <functional>

#include <QActionGroup>
#include <QMenuBar>

#include "core/learn/examples.h"
#include "ui/analyse/analyse_page.h"
#include "ui/panels/change_dialog.h"
#include "ui/panels/events_dialog.h"
#include "ui/panels/run_chart_grid.h"
#include "ui/panels/transport_bar.h"
#include "ui/shell/export_menu.h"
#include "ui/shell/help_menu.h"
#include "ui/shell/main_window.h"
#include "ui/simulate/simulate_page.h"
#include "ui/theme/theme.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/page_stack.h"

namespace banditlab {
namespace {

/// One of a group, of which only one is checked.
QAction* addOption(QMenu* menu, QActionGroup* group, const QString& caption,
                   const std::function<void()>& choose) {
    QAction* action = menu->addAction(caption, menu, choose);
    group->addAction(action);
    action->setCheckable(true);
    return action;
}

void addThemeMenu(QMenu* menu) {
    auto* group = new QActionGroup(menu);
    const auto addTheme = [&](const QString& caption, Theme theme) {
        addOption(menu, group, caption, [theme] { chooseTheme(theme); })->setChecked(theme == chosenTheme());
    };
    addTheme(QMenu::tr("As the &system"), Theme::System);
    addTheme(QMenu::tr("&Light"), Theme::Light);
    addTheme(QMenu::tr("&Dark"), Theme::Dark);
}

} // namespace

void MainWindow::addMenus(const QList<QAction*>& pageActions) {
    addFileMenu();
    QMenu* edit = addEditMenu();
    addViewMenu(pageActions);
    QMenu* run = menuBar()->addMenu(tr("&Run"));
    run->addActions(transport_->runActions());
    fillHelpMenu(menuBar()->addMenu(tr("&Help")));

    // A lesson has a run and an undo stack of its own, under the same keys.
    connect(&editor_, &ProjectEditor::pageChanged, pages_, [this, edit, run] {
        for (const QMenu* menu : {edit, run}) menu->menuAction()->setEnabled(editor_.page() != Page::Learn);
    });
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&New"), QKeySequence::New, &files_, &ProjectFiles::startNew);
    menu->addAction(tr("&Open…"), QKeySequence::Open, &files_, &ProjectFiles::askToOpen);
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    QMenu* samples = menu->addMenu(tr("Open an e&xample"));
    for (const Example& example : examples)
        samples->addAction(QString("%1: %2").arg(example.name, example.about), this,
                           [this, &example] { files_.openExample(example.file); });
    QAction* recover = menu->addAction(tr("Re&cover unsaved work"), &files_, &ProjectFiles::offerRecovery);
    connect(menu, &QMenu::aboutToShow, this, [this, recent, recover] {
        recover->setVisible(files_.canRecover());
        recent->clear();
        for (const QString& path : ProjectFiles::recentFiles())
            recent->addAction(literalCaption(fontMetrics().elidedText(path, Qt::ElideMiddle, 520)), this,
                              [this, path] { files_.open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addAction(tr("&Import data…"), Qt::CTRL | Qt::Key_I, analyse_, &AnalysePage::askToImport);
    menu->addMenu(exports_);
    menu->addSeparator();
    menu->addAction(tr("&Save"), QKeySequence::Save, &files_, &ProjectFiles::save);
    menu->addAction(tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &files_, &ProjectFiles::askToSaveAs);
    menu->addAction(tr("Save &branch as scenario…"), &files_, &ProjectFiles::askToExportScenario);
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

QMenu* MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    QUndoStack& stack = document_.undoStack();
    QAction* undo = menu->addAction({}, QKeySequence::Undo, &stack, &QUndoStack::undo);
    QAction* redo = menu->addAction({}, &stack, &QUndoStack::redo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    // Qt's own undo actions would read an & in a variant's name as a shortcut.
    const auto nameSteps = [this, undo, redo, &stack] {
        const auto brief = [this](const QString& step) {
            return literalCaption(fontMetrics().elidedText(step, Qt::ElideRight, 320));
        };
        undo->setText(tr("&Undo %1").arg(brief(stack.undoText())).trimmed());
        redo->setText(tr("&Redo %1").arg(brief(stack.redoText())).trimmed());
        undo->setEnabled(stack.canUndo());
        redo->setEnabled(stack.canRedo());
    };
    connect(&stack, &QUndoStack::indexChanged, simulate_, nameSteps);
    nameSteps();

    menu->addSeparator();
    menu->addAction(tr("&Paste counts"), QKeySequence::Paste, analyse_, &AnalysePage::paste);
    menu->addSeparator();
    menu->addAction(tr("&Add variant now…"), Qt::CTRL | Qt::Key_D, this,
                    [this] { ChangeDialog::addVariant(editor_, this); });
    menu->addAction(tr("&Schedule an event…"), this,
                    [this] { ChangeDialog::schedule(editor_, playback_.position(), this); });
    menu->addAction(tr("&Events…"), Qt::CTRL | Qt::Key_E, this, [this] {
        auto* dialog = new EventsDialog(editor_, this);
        dialog->open();
    });
    menu->addAction(tr("&Branch"), Qt::CTRL | Qt::Key_B, &editor_, &ProjectEditor::branch);
    return menu;
}

void MainWindow::addViewMenu(const QList<QAction*>& pageActions) {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addActions(pageActions);
    menu->addSeparator();
    auto* axes = new QActionGroup(this);
    const auto addAxis = [&](const QString& caption, TimeAxis axis) {
        return addOption(menu, axes, caption, [this, axis] { simulate_->charts().setTimeAxis(axis); });
    };
    addAxis(tr("Time in &users"), TimeAxis::Users)->setChecked(true);
    remembered_["days"] = addAxis(tr("Time in &days"), TimeAxis::Days);
    menu->addSeparator();
    menu->addAction(tr("Reset &zoom"), Qt::CTRL | Qt::Key_0, &simulate_->charts(), &RunChartGrid::resetZoom);
    QAction* others = menu->addAction(tr("Show &what else could have happened"));
    others->setCheckable(true);
    connect(others, &QAction::toggled, &simulate_->charts(), &RunChartGrid::showOtherRuns);
    others->setChecked(true);
    remembered_["otherRuns"] = others;
    QAction* hide = menu->addAction(tr("&Hide true rates"), Qt::CTRL | Qt::Key_H, &editor_,
                                    &ProjectEditor::setHideTrueRates);
    hide->setCheckable(true);
    connect(&editor_, &ProjectEditor::hideTrueRatesChanged, hide,
            [this, hide] { hide->setChecked(editor_.hidesTrueRates()); });
    menu->addSeparator();
    addThemeMenu(menu->addMenu(tr("&Theme")));
    menu->addAction(tr("&Present the lessons"), Qt::Key_F11, this, &MainWindow::present);
}

} // namespace banditlab
