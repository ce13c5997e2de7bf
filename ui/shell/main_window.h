#pragma once

#include <map>

#include <QMainWindow>

#include "ui/shell/project_files.h"

namespace banditlab {

class AnalysePage;
class ExportMenu;
class LearnPage;
class LineLabel;
class LivePage;
class PageBar;
class PageStack;
class SimulatePage;
class TransportBar;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Document& document() { return document_; }
    ProjectEditor& editor() { return editor_; }
    Playback& playback() { return playback_; }
    /// Opens a project or a scenario, or imports anything else as data.
    void openPaths(const QStringList& paths);
    /// As it was when last closed; the first time, it points to the lessons.
    void restoreLayout();
    ProjectFiles& files() { return files_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // In main_window_menus.cpp.
    void addMenus(const QList<QAction*>& pageActions);
    void addFileMenu();
    QMenu* addEditMenu();
    void addViewMenu(const QList<QAction*>& pageActions);

    void addPages();
    void layOut(PageBar* bar);
    void showPage();
    QString sourceName() const;
    void present();
    void saveLayout() const;
    void showTitle();
    void showStatus();

    Document document_;
    Playback playback_;
    ProjectEditor editor_;
    NoticeBar* notices_;
    ProjectFiles files_;
    SimulatePage* simulate_;
    AnalysePage* analyse_;
    LearnPage* learn_;
    TransportBar* transport_;
    LivePage* live_ = nullptr;
    PageStack* pages_ = nullptr; ///< in the order of Page
    ExportMenu* exports_ = nullptr;
    std::map<QString, QAction*> remembered_; ///< switches, by their keys in the settings
    LineLabel* status_;
};

} // namespace banditlab
