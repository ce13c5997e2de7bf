#pragma once

#include "core/study/sweep.h"
#include "ui/charts/result_page.h"
#include "ui/document/editor.h"
#include "ui/widgets/job.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace banditlab {

class HeadlineView;
class NumberField;
class TableView;

/// How long an experiment would take under three designs; and which value of a setting gives up least.
/// Nothing runs while the page is hidden.
class PlanPage : public ResultPage {
    Q_OBJECT

public:
    explicit PlanPage(Editor& editor);

    std::optional<Report> report() const override;

    bool isBusy() const { return planJob_.isBusy() || sweepJob_.isBusy(); }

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

    QWidget* makePanel();
    void addRequest(QVBoxLayout* column);
    void refresh();
    void startPlan(const PlanInputs& inputs);
    void startSweep();
    void useBest();
    void present(const Plan& plan);

    Editor& editor_;
    QFormLayout* request_ = nullptr;
    QCheckBox* fromCounts_;
    std::array<NumberField*, 5> fields_{}; ///< in the order of a PlanRequest
    QComboBox* setting_;
    HeadlineView* headline_;
    TableView* table_;
    QLabel* caption_;
    QLabel* sweepText_;
    QPushButton* useBest_;
    ChartBoard* charts_;
    std::optional<PlanInputs> planned_;
    std::optional<std::pair<std::shared_ptr<const Scenario>, int>> swept_;
    std::optional<Plan> plan_;
    std::optional<Sweep> sweep_;
    Job planJob_;
    Job sweepJob_;
};

} // namespace banditlab
