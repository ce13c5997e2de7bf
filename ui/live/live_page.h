#pragma once

#include "core/report/run_charts.h"
#include "ui/charts/chart_board.h"
#include "ui/document/project_editor.h"
#include "ui/live/test_follower.h"
#include "ui/panels/result_page.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace banditlab {

class AlertStrip;
class HeadlineView;
class TableView;

/// A real test on a server, on the simulator's charts.
class LivePage : public ResultPage {
    Q_OBJECT

public:
    explicit LivePage(ProjectEditor& editor);

    const std::shared_ptr<const TestState>& state() const { return state_; }
    Reporter reporter() const override;
    std::optional<Dataset> counts() const override;

private:
    QWidget* makePanel();
    std::optional<Chart> chartAt(std::size_t place, const ChartBoard::Zooms& zooms);
    bool hasCounts() const { return state_ && !state_->data.cells.empty(); }
    void connectToServer();
    void list(const QStringList& tests);
    void follow(const QString& test);
    void present(std::shared_ptr<const TestState> state);
    void showProblem(const QString& why);
    void askToSend();
    void takeSnapshot();

    ProjectEditor& editor_;
    QLineEdit* address_;
    QLineEdit* token_;
    QComboBox* tests_;
    QLabel* terms_;
    QPushButton* snapshot_;
    QLabel* problem_;
    QWidget* problemCard_;
    HeadlineView* headline_;
    QWidget* body_;
    AlertStrip* alerts_;
    ChartBoard* charts_;
    TableView* table_;
    IntervalCache intervals_;
    std::unique_ptr<TestFollower> follower_;
    std::shared_ptr<const TestState> state_;
};

} // namespace banditlab
