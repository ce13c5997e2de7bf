#pragma once

#include "core/study/sweep.h"
#include "ui/document/editor.h"
#include "ui/panels/result_page.h"
#include "ui/widgets/job.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QPushButton;

namespace banditlab {

class HeadlineView;
class NumberField;
class TableView;

/// How long an experiment would take under three designs; or which value of a setting gives up least in the
/// experiment on the Simulate page. Those are different experiments, so the page shows one at a time. Nothing
/// runs while it is hidden.
class PlanPage : public ResultPage {
    Q_OBJECT

public:
    explicit PlanPage(Editor& editor);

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
    QWidget* makeRequestForm();
    QWidget* makeSweepForm();
    void showRequest(const PlanRequest& request);
    void refresh();
    void start(const PlanInputs& inputs);
    void start(const SweepInputs& inputs);
    void useBest();
    /// With none, the page is blank but for its headline.
    void present(std::optional<Report> result);

    Editor& editor_;
    QPushButton* tuning_ = nullptr;
    QFormLayout* request_ = nullptr;
    QCheckBox* fromCounts_;
    QCheckBox* lower_;
    std::array<NumberField*, 5> fields_{}; ///< in the order of a PlanRequest
    QComboBox* setting_;
    HeadlineView* headline_;
    TableView* table_;
    QLabel* caption_;
    QPushButton* useBest_;
    ChartBoard* charts_;
    std::optional<Inputs> asked_;
    std::optional<Report> result_;
    std::optional<Change> bestChange_; ///< once a sweep has a result
    Job job_;
};

} // namespace banditlab
