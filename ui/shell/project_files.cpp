#include "ui/shell/project_files.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

#include "core/base/input_error.h"
#include "core/base/whole_file.h"
#include "core/formats/project_file.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/notice_bar.h"
#include "ui/widgets/save_dialog.h"

namespace banditlab {
namespace {

constexpr int autosaveMilliseconds = 250;
constexpr int mostRecentFiles = 10;

void noteRecent(const QString& path) {
    QStringList files = ProjectFiles::recentFiles();
    files.removeAll(path);
    files.prepend(path);
    QSettings().setValue("recentFiles", files.mid(0, mostRecentFiles));
}

QString lastFolder() {
    const QStringList recent = ProjectFiles::recentFiles();
    return recent.empty() ? QDir::currentPath() : QFileInfo(recent.front()).path();
}

void finishTyping() {
    if (QWidget* field = QApplication::focusWidget(); field && field->inherits("QLineEdit"))
        field->clearFocus();
}

} // namespace

ProjectFiles::ProjectFiles(Document& document, ProjectEditor& editor, NoticeBar& notices)
    : document_(document), editor_(editor), notices_(notices) {
    autosave_.setSingleShot(true);
    autosave_.setInterval(autosaveMilliseconds);
    connect(&autosave_, &QTimer::timeout, this, &ProjectFiles::autosave);
    connect(&document, &Document::changed, this, [this] {
        expectedResult_.reset();
        if (!autosave_.isActive()) autosave_.start(); // not restarted, or a long drag would never be saved
    });
    connect(&editor.playback(), &Playback::updated, this, &ProjectFiles::checkReplay);
}

Project ProjectFiles::firstProject() {
    Project project = openProject(":/examples/passkey.json").project;
    Dataset example = Dataset::ofCounts({{"A", {3244, 4625}}, {"B", {1433, 2100}}, {"C", {1396, 2022}}});
    example.source = exampleSource;
    project.data = std::make_shared<const Dataset>(std::move(example));
    return project;
}

QStringList ProjectFiles::recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

QString ProjectFiles::title() const {
    const QString& path = document_.path().isEmpty() ? source_ : document_.path();
    return path.isEmpty() ? tr("Untitled") : QFileInfo(path).fileName();
}

SavedProject ProjectFiles::currentWork() const {
    const Playback& playback = editor_.playback();
    SavedProject saved{
        document_.project(),
        {.position = playback.position(), .hideTrueRates = editor_.hidesTrueRates(), .page = editor_.page()}};
    // The run on screen may be a frame behind the latest edit, and a replay could not match it then.
    const auto& shown = playback.snapshot();
    if (shown && *shown->run->scenario == document_.scenario() &&
        shown->run->now.users() == playback.position())
        saved.bookmark.result = Fingerprint::of(*shown->run);
    return saved;
}

void ProjectFiles::load(const SavedProject& saved, const QString& path, const QString& stamp) {
    notices_.hide();
    discardRecovery();
    stamp_ = stamp;
    source_ = saved.plainScenario ? path : QString();
    editor_.setHideTrueRates(saved.bookmark.hideTrueRates);
    editor_.playback().pause();
    editor_.playback().seek(0);
    document_.replace(saved.project, saved.plainScenario ? QString() : path);
    editor_.playback().seek(saved.bookmark.position);
    editor_.setPage(saved.bookmark.page);
    expectedResult_ = saved.bookmark.result;
    emit loaded();
    offerRecovery();
}

void ProjectFiles::checkReplay() {
    if (!expectedResult_ || !editor_.playback().isCurrent()) return;
    const RunView& view = *editor_.playback().snapshot()->run;
    const UserCount served = view.now.users();
    const bool endedEarly = served < expectedResult_->users && view.finished;
    if (served != expectedResult_->users && !endedEarly) return;
    if (const auto mismatch = replayMismatch(*expectedResult_, view)) notices_.showNotice(qt(*mismatch));
    expectedResult_.reset();
}

void ProjectFiles::startNew() {
    if (mayReplace()) load({firstProject()}, {});
}

void ProjectFiles::openExample(const QString& name) {
    if (mayReplace()) load(openProject(":/examples/" + name), name);
}

void ProjectFiles::askToOpen() {
    const QString path =
        QFileDialog::getOpenFileName(notices_.window(), tr("Open"), lastFolder(),
                                     tr("Projects and scenarios (*.banditlab *.json);;All files (*)"));
    if (!path.isEmpty()) open(path);
}

void ProjectFiles::open(const QString& path) try {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    QString stamp = fileStamp(absolute);
    SavedProject saved = openProject(absolute);
    if (!mayReplace()) return;
    if (stamp != fileStamp(absolute)) { // the prompt may just have saved it
        stamp = fileStamp(absolute);
        saved = openProject(absolute);
    }
    load(saved, absolute, stamp);
    noteRecent(absolute);
} catch (const InputError& fault) {
    notices_.showError(sentence(tr("Could not open %1").arg(fault.what())));
} catch (const std::bad_alloc&) {
    notices_.showError(tr("Could not open %1: there is not enough memory.").arg(path));
}

bool ProjectFiles::save() {
    if (document_.path().isEmpty()) return askToSaveAs();
    const QString onDisk = fileStamp(document_.path());
    return onDisk.isEmpty() || onDisk == stamp_ ? saveAs(document_.path()) : saveOverOthersWork();
}

bool ProjectFiles::saveOverOthersWork() {
    QMessageBox prompt(QMessageBox::NoIcon, tr("Changed elsewhere"),
                       tr("%1 has been saved by another window or program since this one read it. Replacing it "
                          "would lose those changes.")
                           .arg(title()),
                       QMessageBox::Save | QMessageBox::Yes | QMessageBox::Cancel, notices_.window());
    prompt.setTextFormat(Qt::PlainText);
    prompt.button(QMessageBox::Save)->setText(tr("Save under another name…"));
    prompt.button(QMessageBox::Yes)->setText(tr("Replace it"));
    prompt.setDefaultButton(QMessageBox::Save);
    const int answer = prompt.exec();
    if (answer == QMessageBox::Yes) return saveAs(document_.path());
    if (answer == QMessageBox::Save) return askToSaveAs();
    return false;
}

QString ProjectFiles::askForPath(const QString& caption, const QString& kind, const QString& suffix) {
    return askWhereToSave(notices_.window(), caption, {{kind, suffix}}, lastFolder(),
                          QFileInfo(title()).completeBaseName() + '.' + suffix);
}

bool ProjectFiles::askToSaveAs() {
    const QString path = askForPath(tr("Save as"), tr("Banditlab projects"), "banditlab");
    return !path.isEmpty() && saveAs(path);
}

bool ProjectFiles::saveAs(const QString& path) try {
    finishTyping();
    saveProject(currentWork(), path);
    stamp_ = fileStamp(path);
    document_.markSaved(path);
    discardRecovery();
    noteRecent(path);
    notices_.clearStale();
    return true;
} catch (const WriteError& fault) {
    notices_.showError(tr("%1. Your work is still here; try Save As.").arg(fault.what()));
    return false;
}

void ProjectFiles::askToExportScenario() try {
    const QString path = askForPath(tr("Save this branch as a scenario"), tr("Scenarios"), "json");
    if (!path.isEmpty()) saveScenario(document_.scenario(), path);
} catch (const WriteError& fault) {
    notices_.showError(qt(fault.what()) + '.');
}

bool ProjectFiles::mayReplace() {
    finishTyping();
    if (!document_.isModified()) return true;
    QMessageBox prompt(QMessageBox::NoIcon, tr("Unsaved changes"), tr("Save the changes to %1?").arg(title()),
                       QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, notices_.window());
    prompt.setTextFormat(Qt::PlainText);
    prompt.setDefaultButton(QMessageBox::Save);
    const int answer = prompt.exec();
    if (answer == QMessageBox::Save) return save();
    return answer == QMessageBox::Discard;
}

bool ProjectFiles::mayClose() {
    if (!mayReplace()) return false;
    autosave_.stop();
    discardRecovery();
    return true;
}

void ProjectFiles::autosave() {
    autosaver_.dropWaiting();
    autosaver_.start(
        [this, modified = document_.isModified(), saved = currentWork(), origin = document_.path(),
         stamp = stamp_] {
            if (modified)
                recovery_.write(saved, origin, stamp);
            else
                recovery_.discard();
        },
        [this](const QString& fault) {
            if (!fault.isEmpty())
                notices_.showError(
                    tr("Autosave failed, so a crash would lose your latest changes. %1.").arg(fault));
        });
}

void ProjectFiles::discardRecovery() {
    autosaver_.dropWaiting();
    autosaver_.wait();
    recovery_.discard();
}

void ProjectFiles::offerRecovery() {
    orphan_.reset();
    orphan_ = RecoveryFile::findOrphan();
    if (!orphan_) return;
    const QString origin = orphan_->origin();
    const auto discard = [this] {
        orphan_->discard();
        offerRecovery();
    };
    notices_.showNotice(tr("Banditlab closed unexpectedly. Unsaved work on %1, from %2, can be recovered.")
                            .arg(origin.isEmpty() ? tr("an untitled project") : QFileInfo(origin).fileName(),
                                 QLocale(QLocale::English).toString(orphan_->written(), "d MMMM, HH:mm")),
                        {{tr("Recover"), [this] { recover(); }}, {tr("Discard"), discard}});
}

void ProjectFiles::recover() try {
    const SavedProject saved = orphan_->read();
    if (mayReplace()) {
        const std::unique_ptr<RecoveryFile> taken = std::move(orphan_);
        load(saved, taken->origin(), taken->stamp());
        document_.markUnsaved();
        recovery_.write(saved, document_.path(), stamp_);
        taken->discard(); // only now that there is another copy
    }
    offerRecovery();
} catch (const std::exception& fault) {
    notices_.showError(sentence(tr("Recovery failed: %1").arg(fault.what())));
}

} // namespace banditlab
