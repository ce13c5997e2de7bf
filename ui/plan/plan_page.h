#pragma once

#include "core/study/sweep.h"
#include "ui/document/project_editor.h"
#include "ui/panels/result_page.h"
#include "ui/widgets/job.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace banditlab {

class HeadlineView;
class PlanForm;
class TableView;

/// How long an experiment would take under three designs; or which value of a setting gives up least in the
/// experiment on the Simulate page. Those are different experiments, so the page shows one at a time. Nothing
/// runs while it is hidden.
class PlanPage : public ResultPage {
    Q_OBJECT

public:
    explicit PlanPage(ProjectEditor& editor);

    Reporter reporter() const override;
    bool isUnfinished() const override { return !job_.isDone(); }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct PlanInputs {
        PlanRequest request;
        std::shared_ptr<const Dataset> data; ///< if the true rates are drawn from it
        AnalysisOptions analysis;

        bool operator==(const PlanInputs&) const = default;
    };
    struct SweepInputs {
        Branch branch;
        SweptSetting setting;

        bool operator==(const SweepInputs&) const = default;
    };
    using Inputs = std::variant<PlanInputs, SweepInputs>;

    QWidget* makePanel();
    QWidget* makeSweepForm();
    std::optional<Chart> zoomedChart(const ChartBoard::Zooms& zooms) const;
    void refresh();
    void start(const PlanInputs& inputs);
    void start(const SweepInputs& inputs);
    void useBest();
    /// With none, the page is blank but for its headline.
    void present(std::optional<Report> result);

    ProjectEditor& editor_;
    QPushButton* tuning_ = nullptr;
    PlanForm* form_;
    QComboBox* setting_;
    HeadlineView* headline_;
    TableView* table_;
    QLabel* caption_;
    QWidget* tableCard_;
    QPushButton* useBest_;
    ChartBoard* charts_;
    std::optional<Inputs> asked_; ///< what the latest job was started with
    std::optional<Report> result_;
    std::optional<Change> bestChange_; ///< once a sweep has a result
    Job job_;
};

} // namespace banditlab
