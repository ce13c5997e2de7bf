#include "ui/plan/plan_page.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "core/analysis/findings.h"
#include "core/report/plan_report.h"
#include "core/report/sweep_report.h"
#include "core/study/from_analysis.h"
#include "core/view/sentences.h"
#include "ui/charts/chart_board.h"
#include "ui/plan/plan_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/headline_view.h"
#include "ui/widgets/job_status.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/table_view.h"

namespace banditlab {
namespace {

constexpr std::int64_t sweepRuns = 512;

} // namespace

PlanPage::PlanPage(ProjectEditor& editor)
    : editor_(editor),
      form_(new PlanForm(editor)),
      setting_(choiceBox(tr("Setting"), {tr("Half-life"), tr("Window"), tr("Batch"), tr("Prior strength")})),
      headline_(new HeadlineView),
      table_(new TableView),
      caption_(noteLabel()),
      tableCard_(inCard({table_, caption_})),
      useBest_(new QPushButton(tr("Use the best in Simulate"))),
      charts_(new ChartBoard(
          1, 1, [this](std::size_t, const ChartBoard::Zooms& zooms) { return zoomedChart(zooms); })) {
    table_->setAccessibleName(tr("Designs"));
    auto* column = new QVBoxLayout;
    column->setSpacing(8);
    column->addWidget(headline_);
    column->addWidget(tableCard_);
    column->addWidget(charts_, 1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(10);
    row->addWidget(makePanel());
    row->addLayout(column, 1);

    connect(&job_, &Job::failed, this, [this](const QString& why) {
        present(std::nullopt);
        headline_->present(tr("No plan yet."), sentence(why));
    });
    connect(&editor.document(), &Document::changed, this, &PlanPage::refresh);
    connect(&editor, &ProjectEditor::refused, this, &PlanPage::refresh);
}

std::optional<Chart> PlanPage::zoomedChart(const ChartBoard::Zooms& zooms) const {
    if (!result_) return std::nullopt;
    Chart chart = result_->charts.front();
    if (chart.overTime) chart.x.range = zooms.time.value_or(chart.x.range);
    return chart;
}

QWidget* PlanPage::makeSweepForm() {
    auto* form = new QWidget;
    auto* column = new QVBoxLayout(form);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(
        noteLabel(tr("Tries a range of values on the experiment on the Simulate page, events and all.")));
    column->addWidget(setting_);
    column->addWidget(useBest_);
    connect(setting_, &QComboBox::activated, this, &PlanPage::refresh);
    connect(useBest_, &QPushButton::clicked, this, &PlanPage::useBest);
    return form;
}

QWidget* PlanPage::makePanel() {
    auto* panel = new QFrame;
    QVBoxLayout* column = sideColumn(panel);
    auto* questions = new QButtonGroup(this);
    auto* row = new QHBoxLayout;
    row->setSpacing(3);
    column->addLayout(row);
    column->addSpacing(8);
    const auto addQuestion = [&](const QString& caption, QWidget* form) {
        auto* button = new QPushButton(caption);
        setRole(button, "segment");
        button->setCheckable(true);
        questions->addButton(button);
        row->addWidget(button, 1);
        column->addWidget(form);
        form->hide();
        connect(button, &QPushButton::toggled, form, &QWidget::setVisible);
        connect(button, &QPushButton::clicked, this, &PlanPage::refresh);
        return button;
    };
    addQuestion(tr("Size a test"), form_)->setChecked(true);
    tuning_ = addQuestion(tr("Tune a setting"), makeSweepForm());

    auto* status = new JobStatus(job_);
    connect(status, &JobStatus::restartRequested, this, [this] {
        asked_.reset();
        refresh();
    });
    column->addWidget(status);
    column->addStretch();
    return panel;
}

void PlanPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void PlanPage::hideEvent(QHideEvent* /*event*/) {
    if (job_.isBusy()) asked_.reset();
    job_.cancel();
}

void PlanPage::refresh() {
    if (!isVisible()) return;
    const Project& project = editor_.document().project();
    PlanRequest request = project.plan;
    if (request.fromCounts) request.goal = project.data->metric.goal;
    form_->present(request);

    Inputs inputs = PlanInputs{request, request.fromCounts ? project.data : nullptr, project.analysis};
    if (tuning_->isChecked())
        inputs =
            SweepInputs{project.branches[project.active], static_cast<SweptSetting>(setting_->currentIndex())};
    if (asked_ == inputs) return;
    const bool otherQuestion = !asked_ || asked_->index() != inputs.index();
    if (otherQuestion) present(std::nullopt);
    asked_ = inputs;
    useBest_->setEnabled(false);
    std::visit([this](const auto& chosen) { start(chosen); }, inputs);
}

void PlanPage::start(const PlanInputs& inputs) {
    job_.start([this, inputs](const Progress& progress, const Job::Post& post) {
        const auto deliver = [&](const Plan& plan) {
            post([this, result = planReport(plan)] { present(result); });
        };
        PlanOptions options{.threads = allCores(), .progress = progress, .soFar = deliver};
        if (inputs.data)
            options.posteriors =
                posteriorsToPlanWith(examine(*inputs.data, inputs.analysis, {progress.stop}).analysis);
        makePlan(inputs.request, options);
    });
}

void PlanPage::start(const SweepInputs& inputs) {
    job_.start([this, inputs](const Progress& progress, const Job::Post& post) {
        const Scenario& scenario = *inputs.branch.scenario;
        const auto deliver = [&](const Sweep& sweep) {
            post([this, result = sweepReport(sweep, scenario, inputs.branch.name),
                  best = sweep.bestChange(scenario)] {
                present(result);
                bestChange_ = best;
                useBest_->setEnabled(true);
            });
        };
        runSweep(
            scenario, inputs.setting,
            {.runs = {.count = sweepRuns}, .threads = allCores(), .comparison = true, .progress = progress},
            deliver);
    });
}

void PlanPage::useBest() {
    const Change change = *bestChange_;
    editor_.setPage(Page::Simulate);
    editor_.editProject(editor_.nameOf(change), [&](Project& project) {
        project.branches[project.active].scenario =
            std::make_shared<const Scenario>(withSettings(project.scenario(), {change}));
    });
}

void PlanPage::present(std::optional<Report> result) {
    const bool wasBlank = !result_;
    result_ = std::move(result);
    headline_->present(result_ ? result_->verdict : Headline{"Running…"});
    table_->setTable(result_ ? result_->table.table : Table());
    tableCard_->setVisible(result_.has_value());
    caption_->setText(result_ ? qt(result_->checks.front()) : QString());
    if (wasBlank)
        charts_->resetZoom();
    else
        charts_->refresh();
}

ResultPage::Reporter PlanPage::reporter() const {
    if (!result_) return {};
    return [result = *result_] { return result; };
}

} // namespace banditlab
