#include "ui/plan/plan_page.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

#include "core/analysis/findings.h"
#include "core/base/limits.h"
#include "core/report/plan_report.h"
#include "core/report/sweep_report.h"
#include "core/study/from_analysis.h"
#include "core/view/sentences.h"
#include "ui/charts/chart_board.h"
#include "ui/widgets/headline_view.h"
#include "ui/widgets/job_status.h"
#include "ui/widgets/look.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/table_view.h"

namespace banditlab {
namespace {

enum Field { BaseRate, SmallestLift, Variants, DailyUsers, Power };

constexpr std::int64_t sweepRuns = 512;

} // namespace

PlanPage::PlanPage(Editor& editor)
    : editor_(editor),
      fromCounts_(new QCheckBox(tr("Use the counts in Analyse"))),
      lower_(new QCheckBox(tr("Lower is better"))),
      setting_(choiceBox(tr("Setting"), {tr("Half-life"), tr("Window"), tr("Batch"), tr("Prior strength")})),
      headline_(new HeadlineView),
      table_(new TableView),
      caption_(noteLabel()),
      useBest_(new QPushButton(tr("Use the best in Simulate"))),
      charts_(new ChartBoard(1, 1, [this](std::size_t, const ChartBoard::Zooms& zooms) -> std::optional<Chart> {
          if (!result_) return std::nullopt;
          Chart chart = result_->charts.front();
          if (chart.overTime) chart.x.range = zooms.time.value_or(chart.x.range);
          return chart;
      })) {
    table_->setAccessibleName(tr("Designs"));
    auto* column = new QVBoxLayout;
    column->setSpacing(8);
    column->addWidget(headline_);
    column->addWidget(inCard({table_, caption_}));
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
    connect(&editor, &Editor::refused, this, &PlanPage::refresh);
}

QWidget* PlanPage::makeRequestForm() {
    using Format = NumberField::Format;
    fields_ = {new NumberField(tr("Base rate"), Format::percent(1e-6, 0.9999)),
               new NumberField(tr("Smallest lift"), Format::percent(1e-4, 100)),
               new NumberField(tr("Variants"), Format::count(2, limits::liveVariants)),
               new NumberField(tr("Users a day"), {1, 1e9}),
               new NumberField(tr("Power"), Format::percent(0.5, 0.999))};
    fields_[SmallestLift]->setToolTip(
        literalTip(tr("The smallest lift worth finding, relative to the base rate: 20% takes 5% to 6%.")));
    fields_[Power]->setToolTip(literalTip(tr("How often the classical test should find that lift.")));
    fromCounts_->setToolTip(
        literalTip(tr("Each group of runs then draws its true rates from their posteriors.")));
    request_ = new QFormLayout(new QWidget);
    request_->setContentsMargins(0, 0, 0, 0);
    for (NumberField* field : fields_) {
        request_->addRow(field->accessibleName(), field);
        connect(field, &NumberField::refused, &editor_, &Editor::refused);
        connect(field, &NumberField::edited, this, [this, field] {
            editor_.editProject(field->accessibleName(), [this](Project& project) {
                project.plan = {fields_[BaseRate]->value(),
                                fields_[SmallestLift]->value(),
                                fields_[Variants]->wholeValue(),
                                fields_[DailyUsers]->value(),
                                fields_[Power]->value(),
                                project.plan.fromCounts,
                                project.plan.goal};
            });
        });
    }
    request_->addRow(lower_);
    request_->addRow(fromCounts_);
    connect(lower_, &QCheckBox::clicked, this, [this](bool lower) {
        editor_.editProject(lower_->text(), [lower](Project& project) {
            project.plan.goal = lower ? Goal::Lowest : Goal::Highest;
        });
    });
    connect(fromCounts_, &QCheckBox::clicked, this, [this](bool on) {
        editor_.editProject(fromCounts_->text(), [on](Project& project) { project.plan.fromCounts = on; });
    });
    return request_->parentWidget();
}

QWidget* PlanPage::makeSweepForm() {
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(
        noteLabel(tr("Tries a range of values on the experiment on the Simulate page, events and all.")));
    column->addWidget(setting_);
    column->addWidget(useBest_);
    connect(setting_, &QComboBox::activated, this, &PlanPage::refresh);
    connect(useBest_, &QPushButton::clicked, this, &PlanPage::useBest);
    return column->parentWidget();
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
    addQuestion(tr("Size a test"), makeRequestForm())->setChecked(true);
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

void PlanPage::showRequest(const PlanRequest& request) {
    const auto& [baseRate, lift, variants, dailyUsers, power, fromCounts, goal] = request;
    fromCounts_->setChecked(fromCounts);
    lower_->setChecked(goal == Goal::Lowest);
    lower_->setEnabled(!fromCounts); // Analyse then says which way is good
    for (std::size_t i = 0;
         const double value : {baseRate, lift, static_cast<double>(variants), dailyUsers, power})
        fields_[i++]->setValue(value);
    for (const Field field : {BaseRate, Variants}) request_->setRowVisible(field, !fromCounts);
}

void PlanPage::refresh() {
    if (!isVisible()) return;
    const Project& project = editor_.document().project();
    PlanRequest request = project.plan;
    if (request.fromCounts) request.goal = project.data->metric.goal;
    showRequest(request);

    Inputs inputs = PlanInputs{request, request.fromCounts ? project.data : nullptr, project.analysis};
    if (tuning_->isChecked())
        inputs =
            SweepInputs{project.branches[project.active], static_cast<SweptSetting>(setting_->currentIndex())};
    if (asked_ == inputs) return;
    if (!asked_ || asked_->index() != inputs.index()) present(std::nullopt);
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
        runSweep(scenario, inputs.setting, {{0, sweepRuns}, allCores(), true, progress},
                 [&](const Sweep& sweep) {
                     post([this, result = sweepReport(sweep, scenario, inputs.branch.name),
                           best = sweep.bestChange(scenario)] {
                         present(result);
                         bestChange_ = best;
                         useBest_->setEnabled(true);
                     });
                 });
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
    const bool otherQuestion = !result_;
    result_ = std::move(result);
    headline_->present(result_ ? result_->verdict : Headline{"Running…"});
    table_->setTable(result_ ? result_->table.table : Table());
    table_->parentWidget()->setVisible(result_.has_value());
    caption_->setText(result_ ? qt(result_->checks.front()) : QString());
    if (otherQuestion)
        charts_->resetZoom();
    else
        charts_->refresh();
}

ResultPage::Reporter PlanPage::reporter() const {
    if (!result_) return {};
    return [result = *result_] { return result; };
}

} // namespace banditlab
