#include "ui/shell/main_window.h"

#include <QCloseEvent>
#include <QDialog>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QVBoxLayout>

#include "core/base/number_text.h"
#include "core/formats/project_file.h"
#include "core/learn/lesson_file.h"
#include "core/sim/calendar.h"
#include "ui/analyse/analyse_page.h"
#include "ui/compare/compare_page.h"
#include "ui/learn/learn_page.h"
#include "ui/learn/presentation.h"
#include "ui/live/live_page.h"
#include "ui/panels/editor_notices.h"
#include "ui/panels/run_chart_grid.h"
#include "ui/panels/transport_bar.h"
#include "ui/plan/plan_page.h"
#include "ui/shell/export_menu.h"
#include "ui/shell/page_bar.h"
#include "ui/simulate/simulate_page.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/line_label.h"
#include "ui/widgets/literal_text.h"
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

ResultPage* makeLessonPage(Page page, ProjectEditor& editor) {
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
      simulate_(new SimulatePage(editor_)),
      analyse_(new AnalysePage(editor_)),
      learn_(new LearnPage(makeLessonPage)),
      transport_(new TransportBar(editor_)),
      status_(new LineLabel(QPalette::PlaceholderText)) {
    setCentralWidget(new QWidget);
    centralWidget()->setFocusPolicy(Qt::ClickFocus); // a click on the background ends any typing
    centralWidget()->setFocus();

    pages_ = new PageStack;
    notices_->setParent(this); // the export menu takes its window from the notice bar
    exports_ = new ExportMenu(
        [this] { return ExportMenu::Subject{static_cast<ResultPage*>(pages_->currentWidget()), sourceName()}; },
        *notices_);
    auto* bar = new PageBar(editor_, transport_, exports_);
    addPages();
    layOut(bar);
    setAcceptDrops(true);
    exports_->serve(this);
    addMenus(bar->pageActions());

    connect(bar, &PageBar::importRequested, analyse_, &AnalysePage::askToImport);
    connect(&editor_, &ProjectEditor::pageChanged, pages_, [this] { showPage(); });
    connect(&playback_, &Playback::moved, this, [this] { editor_.setPage(Page::Simulate); });
    connect(&document_, &Document::statusChanged, this, &MainWindow::showTitle);
    showNoticesOf(editor_, *notices_);
    connect(&files_, &ProjectFiles::loaded, &simulate_->charts(), &RunChartGrid::resetZoom);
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

void MainWindow::addPages() {
    auto* compare = new ComparePage(editor_);
    auto* plan = new PlanPage(editor_);
    live_ = new LivePage(editor_);
    const auto pages =
        std::to_array<QWidget*>({simulate_, compare, analyse_, plan, learn_, live_}); // as Page has them
    static_assert(std::tuple_size_v<decltype(pages)> == pageKeys.size());
    for (QWidget* page : pages) pages_->addWidget(page);
}

void MainWindow::layOut(PageBar* bar) {
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(bar);
    auto* below = new QVBoxLayout;
    column->addLayout(below, 1);
    below->setContentsMargins(10, 10, 10, 0);
    below->setSpacing(8);
    below->addWidget(scrollingIfNeeded(pages_), 1);
    below->addWidget(notices_); // last, where its coming and going moves no control
    statusBar()->setContentsMargins(10, 0, 0, 0);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(status_, 1);

    constexpr QSize usualSize(1500, 920);
    constexpr QSize windowFrame(4, 28);
    resize(usualSize.boundedTo(screen()->availableSize() - windowFrame));
}

void MainWindow::showPage() {
    centralWidget()->setFocus();
    pages_->setCurrentIndex(static_cast<int>(editor_.page()));
    status_->setVisible(editor_.page() == Page::Simulate);
}

QString MainWindow::sourceName() const {
    const std::string& imported = document_.project().data->source;
    if (editor_.page() == Page::Learn) return tr("a lesson");
    if (editor_.page() == Page::Live) return qt(live_->counts().value_or(Dataset()).source);
    if (editor_.page() == Page::Analyse) return imported.empty() ? tr("typed counts") : qt(imported);
    return document_.isModified() ? tr("%1, with unsaved changes").arg(files_.title()) : files_.title();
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
    simulate_->charts().setChoices(settings.value("window/charts").toList());
    transport_->setPace(settings.value("window/pace", playback_.pace()).toDouble());
    for (const auto& [key, action] : remembered_)
        if (settings.value("window/" + key, action->isChecked()).toBool() != action->isChecked())
            action->trigger();
}

void MainWindow::saveLayout() const {
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/charts", simulate_->charts().choices());
    settings.setValue("window/pace", playback_.pace());
    for (const auto& [key, action] : remembered_) settings.setValue("window/" + key, action->isChecked());
}

void MainWindow::showTitle() {
    // [*] is where Qt marks unsaved changes, so one in a file's name must be doubled.
    setWindowTitle(files_.title().replace("[*]", "[*][*]") + "[*] – Banditlab");
    setWindowModified(document_.isModified());
}

void MainWindow::showStatus() {
    const Snapshot& snapshot = *playback_.snapshot();
    const Scenario& scenario = *snapshot.run->scenario;
    const auto served = static_cast<double>(snapshot.run->now.users());
    const QStringList parts{
        stateOf(snapshot),
        tr("%1 of %2").arg(qt(grouped(served)), qt(counted(static_cast<double>(scenario.users), "user"))),
        tr("%1 days").arg(qt(grouped(Calendar(scenario).dayAt(served), 1))),
        tr("Seed %1").arg(scenario.seed),
        scenario.run > 0 ? tr("Run %1").arg(scenario.run) : "",
    };
    status_->setText(parts.join("      "));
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
