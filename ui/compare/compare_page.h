#pragma once

#include "ui/document/project_editor.h"
#include "ui/panels/result_page.h"
#include "ui/widgets/job.h"

class QComboBox;

namespace banditlab {

class ComparisonPanel;
class HeadlineView;
class JobStatus;
class TableView;

/// Thousands of runs of each scenario, on the same users. Results sharpen as they come, and start again at
/// every edit. Nothing runs while the page is hidden.
class ComparePage : public ResultPage {
    Q_OBJECT

public:
    explicit ComparePage(ProjectEditor& editor);

    Reporter reporter() const override;
    bool isUnfinished() const override;
    void showOnly(const std::vector<std::string>& names) override;

    const std::shared_ptr<const ComparisonResults>& results() const { return results_; }
    bool isBusy() const { return job_.isBusy(); }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeRunOpener();
    void openRun(std::int64_t run);
    void refresh();
    void present(std::shared_ptr<const ComparisonResults> results);
    void showProblem(const QString& why);

    ProjectEditor& editor_;
    HeadlineView* headline_;
    QWidget* body_;
    ChartBoard* charts_;
    TableView* table_;
    QComboBox* opened_;
    QWidget* runOpener_;
    QWidget* tableCard_;
    JobStatus* status_ = nullptr;
    ComparisonPanel* panel_;
    std::optional<ComparisonResults::Request> asked_;
    std::shared_ptr<const ComparisonResults> results_;
    Job job_;
};

} // namespace banditlab
