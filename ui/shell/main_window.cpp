#include "ui/shell/main_window.h"

#include <QActionGroup>
#include <QApplication>
#include <QCloseEvent>
#include <QDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QVBoxLayout>

#include "core/base/number_text.h"
#include "core/formats/project_file.h"
#include "core/learn/examples.h"
#include "core/learn/lesson_file.h"
#include "core/sim/calendar.h"
#include "ui/analyse/analyse_page.h"
#include "ui/compare/compare_page.h"
#include "ui/learn/learn_page.h"
#include "ui/learn/presentation.h"
#include "ui/live/live_page.h"
#include "ui/panels/change_dialog.h"
#include "ui/panels/editor_notices.h"
#include "ui/panels/events_dialog.h"
#include "ui/panels/run_chart_grid.h"
#include "ui/panels/transport_bar.h"
#include "ui/plan/plan_page.h"
#include "ui/shell/export_menu.h"
#include "ui/shell/help_menu.h"
#include "ui/shell/page_bar.h"
#include "ui/simulate/simulate_page.h"
#include "ui/theme/theme.h"
#include "ui/widgets/line_label.h"
#include "ui/widgets/look.h"
#include "ui/widgets/notice_bar.h"
#include "ui/widgets/page_stack.h"

namespace banditlab {
namespace {

QStringList droppedFiles(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile()) paths << url.toLocalFile();
    return paths;
}

QString stateOf(const Snapshot& snapshot) {
    if (snapshot.seeking)
        return MainWindow::tr("Replaying to user %1…").arg(qt(grouped(static_cast<double>(*snapshot.seeking))));
    if (snapshot.playing) return MainWindow::tr("Running");
    if (snapshot.run->finished) return MainWindow::tr("Finished");
    return snapshot.run->now.users() == 0 ? MainWindow::tr("Ready") : MainWindow::tr("Paused");
}

void addThemeMenu(QMenu* menu) {
    auto* group = new QActionGroup(menu);
    for (const auto& [caption, theme] : {std::pair{QMenu::tr("As the &system"), Theme::System},
                                         {QMenu::tr("&Light"), Theme::Light},
                                         {QMenu::tr("&Dark"), Theme::Dark}}) {
        QAction* action =
            group->addAction(menu->addAction(caption, menu, [chosen = theme] { chooseTheme(chosen); }));
        action->setCheckable(true);
        action->setChecked(theme == chosenTheme());
    }
}

ResultPage* makeLessonPage(Page page, Editor& editor) {
    if (page == Page::Compare) return new ComparePage(editor);
    if (page == Page::Analyse) return new AnalysePage(editor);
    return new SimulatePage(editor);
}

} // namespace

MainWindow::MainWindow()
    : document_(ProjectFiles::firstProject()),
      playback_(document_),
      editor_(document_, playback_),
      notices_(new NoticeBar),
      files_(document_, editor_, *notices_),
      page_(new SimulatePage(editor_)),
      analyse_(new AnalysePage(editor_)),
      learn_(new LearnPage(makeLessonPage)),
      transport_(new TransportBar(editor_)),
      status_(new LineLabel(QPalette::PlaceholderText)) {
    setCentralWidget(new QWidget);
    centralWidget()->setFocusPolicy(Qt::ClickFocus); // a click on the background ends any typing
    centralWidget()->setFocus();

    auto* pages = new PageStack;
    notices_->setParent(this);
    exports_ = new ExportMenu(
        [this, pages] {
            return ExportMenu::Subject{static_cast<ResultPage*>(pages->currentWidget()), sourceName()};
        },
        *notices_);
    auto* bar = new PageBar(editor_, transport_, exports_);
    pages->addWidget(page_);
    pages->addWidget(new ComparePage(editor_));
    pages->addWidget(analyse_);
    pages->addWidget(new PlanPage(editor_));
    pages->addWidget(learn_);
    pages->addWidget(new LivePage(editor_));
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(bar);
    auto* below = new QVBoxLayout;
    column->addLayout(below, 1);
    below->setContentsMargins(10, 10, 10, 0);
    below->setSpacing(8);
    below->addWidget(scrollingIfNeeded(pages), 1);
    below->addWidget(notices_); // last, where its coming and going moves no control
    statusBar()->setContentsMargins(10, 0, 0, 0);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(status_, 1);
    setAcceptDrops(true);
    resize(QSize(1500, 920).boundedTo(screen()->availableSize() - QSize(4, 28)));

    exports_->serve(this);
    addFileMenu();
    QMenu* edit = addEditMenu();
    addViewMenu(bar->pageActions());
    QMenu* run = menuBar()->addMenu(tr("&Run"));
    run->addActions(transport_->runActions());
    fillHelpMenu(menuBar()->addMenu(tr("&Help")));

    connect(bar, &PageBar::importRequested, analyse_, &AnalysePage::askToImport);
    connect(&editor_, &Editor::pageChanged, pages, [=, this] {
        // A lesson has a run and an undo stack of its own, under the same keys.
        for (const QMenu* menu : {edit, run}) menu->menuAction()->setEnabled(editor_.page() != Page::Learn);
        centralWidget()->setFocus();
        pages->setCurrentIndex(static_cast<int>(editor_.page()));
        status_->setVisible(editor_.page() == Page::Simulate);
    });
    connect(&playback_, &Playback::moved, this, [this] { editor_.setPage(Page::Simulate); });
    connect(&document_, &Document::statusChanged, this, &MainWindow::showTitle);
    showNoticesOf(editor_, *notices_);
    connect(&files_, &ProjectFiles::loaded, &page_->charts(), &RunChartGrid::resetZoom);
    connect(&playback_, &Playback::updated, this, &MainWindow::showStatus);
    connect(learn_, &LearnPage::presentRequested, this, &MainWindow::present);
    connect(learn_, &LearnPage::exampleChosen, &files_, &ProjectFiles::openExample);
    showTitle();
}

// The widgets refer to the members, so they must go first.
MainWindow::~MainWindow() {
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));

    delete takeCentralWidget();
}

QString MainWindow::sourceName() const {
    const std::string& imported = document_.project().data->source;
    if (editor_.page() == Page::Learn) return tr("a lesson");
    if (editor_.page() == Page::Live) return qt(findChild<LivePage*>()->counts().value_or(Dataset()).source);
    if (editor_.page() == Page::Analyse) return imported.empty() ? tr("typed counts") : qt(imported);
    return document_.isModified() ? tr("%1, with unsaved changes").arg(files_.title()) : files_.title();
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
    connect(&stack, &QUndoStack::indexChanged, page_, nameSteps);
    nameSteps();

    menu->addSeparator();
    menu->addAction(tr("&Paste counts"), QKeySequence::Paste, analyse_, &AnalysePage::paste);
    menu->addSeparator();
    menu->addAction(tr("&Add variant now…"), Qt::CTRL | Qt::Key_D, this,
                    [this] { ChangeDialog::addVariant(editor_, this); });
    menu->addAction(tr("&Schedule an event…"), this,
                    [this] { ChangeDialog::schedule(editor_, playback_.position(), this); });
    menu->addAction(tr("&Events…"), Qt::CTRL | Qt::Key_E, this,
                    [this] { (new EventsDialog(editor_, this))->open(); });
    menu->addAction(tr("&Branch"), Qt::CTRL | Qt::Key_B, &editor_, &Editor::branch);
    return menu;
}

void MainWindow::addViewMenu(const QList<QAction*>& pages) {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addActions(pages);
    menu->addSeparator();
    auto* axes = new QActionGroup(this);
    for (const auto& [caption, axis] :
         {std::pair{tr("Time in &users"), TimeAxis::Users}, std::pair{tr("Time in &days"), TimeAxis::Days}}) {
        QAction* action = axes->addAction(
            menu->addAction(caption, this, [this, chosen = axis] { page_->charts().setTimeAxis(chosen); }));
        action->setCheckable(true);
        action->setChecked(axis == TimeAxis::Users);
        if (axis == TimeAxis::Days) remembered_["days"] = action;
    }
    menu->addSeparator();
    menu->addAction(tr("Reset &zoom"), Qt::CTRL | Qt::Key_0, &page_->charts(), &RunChartGrid::resetZoom);
    QAction* others = menu->addAction(tr("Show &what else could have happened"));
    others->setCheckable(true);
    connect(others, &QAction::toggled, &page_->charts(), &RunChartGrid::showOtherRuns);
    others->setChecked(true);
    remembered_["otherRuns"] = others;
    QAction* hide =
        menu->addAction(tr("&Hide true rates"), Qt::CTRL | Qt::Key_H, &editor_, &Editor::setHideTrueRates);
    hide->setCheckable(true);
    connect(&editor_, &Editor::hideTrueRatesChanged, hide,
            [this, hide] { hide->setChecked(editor_.hidesTrueRates()); });
    menu->addSeparator();
    addThemeMenu(menu->addMenu(tr("&Theme")));
    menu->addAction(tr("&Present the lessons"), Qt::Key_F11, this, &MainWindow::present);
}

void MainWindow::present() {
    editor_.setPage(Page::Learn);
    exports_->serve(new Presentation(*learn_));
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    if (!settings.contains("window/geometry"))
        notices_->showOffer(tr("New to Thompson sampling? Nine short lessons teach it in half an hour."),
                            {{tr("Start learning"), [this] { editor_.setPage(Page::Learn); }}});
    restoreGeometry(settings.value("window/geometry").toByteArray());
    page_->charts().setChoices(settings.value("window/charts").toList());
    transport_->setPace(settings.value("window/pace", playback_.pace()).toDouble());
    for (const auto& [key, action] : remembered_)
        if (settings.value("window/" + key, action->isChecked()).toBool() != action->isChecked())
            action->trigger();
}

void MainWindow::saveLayout() const {
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/charts", page_->charts().choices());
    settings.setValue("window/pace", playback_.pace());
    for (const auto& [key, action] : remembered_) settings.setValue("window/" + key, action->isChecked());
}

void MainWindow::showTitle() {
    setWindowTitle(files_.title().replace("[*]", "[*][*]") + "[*] – Banditlab");
    setWindowModified(document_.isModified());
}

void MainWindow::showStatus() {
    const Snapshot& snapshot = *playback_.snapshot();
    const Scenario& scenario = *snapshot.run->scenario;
    const auto served = static_cast<double>(snapshot.run->now.users());
    status_->setText(QStringList{
        stateOf(snapshot),
        tr("%1 of %2").arg(qt(grouped(served)), qt(counted(static_cast<double>(scenario.users), "user"))),
        tr("%1 days").arg(qt(grouped(Calendar(scenario).dayAt(served), 1))), tr("Seed %1").arg(scenario.seed),
        scenario.run > 0 ? tr("Run %1").arg(scenario.run) : ""}
                         .join("      "));
}

void MainWindow::openPaths(const QStringList& paths) {
    if (paths.size() == 1 && isProjectFile(paths.front())) {
        files_.open(paths.front());
    } else if (paths.size() == 1 && isLessonFile(paths.front())) {
        editor_.setPage(Page::Learn);
        learn_->openLesson(paths.front());
    } else {
        analyse_->import(paths);
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_.mayClose());
    saveLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFiles(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Queued, so that a prompt about unsaved work does not hold up the program that the file came from.
    QMetaObject::invokeMethod(
        this, [this, paths = droppedFiles(*event->mimeData())] { openPaths(paths); }, Qt::QueuedConnection);
    event->acceptProposedAction();
}

} // namespace banditlab
