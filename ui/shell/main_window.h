#pragma once

#include <QMainWindow>

#include "ui/shell/project_files.h"

namespace banditlab {

class AnalysePage;
class ExportMenu;
class LineLabel;
class SimulatePage;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Document& document() { return document_; }
    Playback& playback() { return playback_; }
    /// Opens a project or a scenario, or imports anything else as data.
    void openPaths(const QStringList& paths);
    ProjectFiles& files() { return files_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFileMenu(ExportMenu* exports);
    QString sourceName() const;
    void addEditMenu();
    void addViewMenu(const QList<QAction*>& pages);
    void addHelpMenu();
    void showTitle();
    void showStatus();

    Document document_;
    Playback playback_;
    Editor editor_;
    NoticeBar* notices_;
    ProjectFiles files_;
    SimulatePage* page_;
    AnalysePage* analyse_;
    LineLabel* status_;
};

} // namespace banditlab
