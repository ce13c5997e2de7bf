#pragma once

#include <QTimer>

#include "ui/document/project_editor.h"
#include "ui/document/recovery.h"
#include "ui/widgets/file_writer.h"

namespace banditlab {

class NoticeBar;

/// The open project's life on disk: new, open, save, autosave and recovery. The current work is never let go
/// until what replaces it has been read, and a failure is shown in the notice bar.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    ProjectFiles(Document& document, ProjectEditor& editor, NoticeBar& notices);

    /// The passkey experiment, which a new project starts from.
    static Project firstProject();
    static QStringList recentFiles();
    /// The file's name, for the title bar.
    QString title() const;

    void startNew();
    void openExample(const QString& name);
    void askToOpen();
    void open(const QString& path);
    /// These return false if the work was not saved.
    bool save();
    bool askToSaveAs();
    bool saveAs(const QString& path);
    void askToExportScenario();

    /// Asks about any unsaved work. Returns false if the user would rather go on with it.
    bool mayClose();
    /// Offers what a crash has left, if anything.
    void offerRecovery();
    bool canRecover() const { return orphan_ != nullptr; }

signals:
    void loaded();

private:
    SavedProject currentWork() const;
    void load(const SavedProject& saved, const QString& path, const QString& stamp = {});
    bool saveOverOthersWork();
    bool mayReplace();
    void autosave();
    void discardRecovery();
    void recover();
    void checkReplay();
    QString askForPath(const QString& caption, const QString& kind, const QString& suffix);

    Document& document_;
    ProjectEditor& editor_;
    NoticeBar& notices_;
    QString source_;                            ///< a plain scenario that was opened, and is never saved over
    std::optional<Fingerprint> expectedResult_; ///< what the replay of a project just opened should come to
    QString stamp_; ///< of the project's file, when this window last read or saved it
    QTimer autosave_;
    RecoveryFile recovery_;
    std::unique_ptr<RecoveryFile> orphan_; ///< what a crash has left, if anything
    FileWriter autosaver_;                 ///< last, since its thread uses recovery_
};

} // namespace banditlab
