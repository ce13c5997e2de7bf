#include "ui/plan/plan_page.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

#include "core/base/limits.h"
#include "core/report/plan_report.h"
#include "core/stats/findings.h"
#include "core/study/from_analysis.h"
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
      setting_(choiceBox(tr("Setting"), {tr("Half-life"), tr("Window"), tr("Batch"), tr("Prior strength")})),
      headline_(new HeadlineView),
      table_(new TableView),
      caption_(noteLabel()),
      sweepText_(textLabel()),
      useBest_(new QPushButton(tr("Use it in Simulate"))),
      charts_(new ChartBoard(1, 2, [this](std::size_t place, const ChartBoard::Zooms& zooms) {
          if (place == 1)
              return sweep_ ? sweepChart(*sweep_)
                            : Chart{.title = "Tuning a setting",
                                    .notice = "Running…",
                                    .x = {.unit = Unit::None},
                                    .y = {.unit = Unit::None}};
          Chart chart = planChart(plan_.value_or(Plan()));
          chart.x.range = zooms.time.value_or(chart.x.range);
          return chart;
      })) {
    table_->setAccessibleName(tr("Designs"));
    sweepText_->setObjectName("sweep");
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

    connect(&planJob_, &Job::failed, this, [this](const QString& why) {
        present({});
        headline_->present(tr("No plan yet."), sentence(why));
        table_->parentWidget()->hide();
    });
    connect(&sweepJob_, &Job::failed, this, [this](const QString& why) { sweepText_->setText(sentence(why)); });
    connect(&editor.document(), &Document::changed, this, &PlanPage::refresh);
    connect(&editor, &Editor::refused, this, &PlanPage::refresh);
    connect(fromCounts_, &QCheckBox::clicked, this, [this](bool on) {
        editor_.editProject(fromCounts_->text(), [on](Project& project) { project.plan.fromCounts = on; });
    });
    connect(setting_, &QComboBox::activated, this, &PlanPage::refresh);
}

void PlanPage::addRequest(QVBoxLayout* column) {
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
    request_ = new QFormLayout;
    for (NumberField* field : fields_) {
        request_->addRow(field->accessibleName(), field);
        connect(field, &NumberField::refused, &editor_, &Editor::refused);
        connect(field, &NumberField::edited, this, [this, field] {
            editor_.editProject(field->accessibleName(), [this](Project& project) {
                project.plan = {fields_[BaseRate]->value(),      fields_[SmallestLift]->value(),
                                fields_[Variants]->wholeValue(), fields_[DailyUsers]->value(),
                                fields_[Power]->value(),         project.plan.fromCounts};
            });
        });
    }
    column->addLayout(request_);
    column->addWidget(fromCounts_);
}

QWidget* PlanPage::makePanel() {
    auto* panel = new QFrame;
    QVBoxLayout* column = sideColumn(panel);
    const auto addStatus = [&](Job& job, auto& asked) {
        auto* status = new JobStatus(job);
        connect(status, &JobStatus::restartRequested, this, [this, &asked] {
            asked.reset();
            refresh();
        });
        column->addWidget(status);
    };
    column->addWidget(headingLabel(tr("Plan an experiment")));
    addRequest(column);
    addStatus(planJob_, planned_);
    column->addWidget(headingLabel(tr("Tune a setting")));
    column->addWidget(
        noteLabel(tr("Tries a range of values on the experiment on the Simulate page, events and all.")));
    column->addWidget(setting_);
    column->addWidget(sweepText_);
    column->addWidget(useBest_);
    connect(useBest_, &QPushButton::clicked, this, &PlanPage::useBest);
    addStatus(sweepJob_, swept_);
    column->addStretch();
    return panel;
}

void PlanPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void PlanPage::hideEvent(QHideEvent* /*event*/) {
    if (planJob_.isBusy()) planned_.reset();
    if (sweepJob_.isBusy()) swept_.reset();
    planJob_.cancel();
    sweepJob_.cancel();
}

void PlanPage::refresh() {
    if (!isVisible()) return;
    const Project& project = editor_.document().project();
    const auto& [baseRate, lift, variants, dailyUsers, power, fromCounts] = project.plan;
    fromCounts_->setChecked(fromCounts);
    for (std::size_t i = 0;
         const double value : {baseRate, lift, static_cast<double>(variants), dailyUsers, power})
        fields_[i++]->setValue(value);
    for (const Field field : {BaseRate, Variants}) request_->setRowVisible(field, !fromCounts);

    const PlanInputs inputs{project.plan, fromCounts ? project.data : nullptr, project.analysis};
    if (std::exchange(planned_, inputs) != inputs) startPlan(inputs);
    const std::pair sweep{project.branches[project.active].scenario, setting_->currentIndex()};
    if (std::exchange(swept_, sweep) != sweep) startSweep();
}

void PlanPage::startPlan(const PlanInputs& inputs) {
    planJob_.start([this, inputs](const Progress& progress, const Job::Post& post) {
        const auto deliver = [&](const Plan& plan) { post([this, plan] { present(plan); }); };
        PlanOptions options{.threads = allCores(), .progress = progress, .soFar = deliver};
        if (inputs.data)
            options.posteriors =
                posteriorsToPlanWith(examine(*inputs.data, inputs.analysis, {progress.stop}).analysis);
        makePlan(inputs.request, options);
    });
}

void PlanPage::startSweep() {
    sweep_.reset();
    sweepText_->clear();
    useBest_->hide();
    charts_->refresh();
    sweepJob_.start([this, swept = *swept_](const Progress& progress, const Job::Post& post) {
        runSweep(*swept.first, static_cast<SweptSetting>(swept.second),
                 {{0, sweepRuns}, allCores(), true, progress}, [&](const Sweep& sweep) {
                     post([this, sweep] {
                         sweep_ = sweep;
                         useBest_->show();
                         sweepText_->setText(qt(sweepSentence(sweep)));
                         charts_->refresh();
                     });
                 });
    });
}

void PlanPage::useBest() {
    const Change change = sweep_->bestChange(editor_.scenario());
    editor_.setPage(Page::Simulate);
    editor_.editProject(editor_.nameOf(change), [&](Project& project) {
        project.branches[project.active].scenario =
            std::make_shared<const Scenario>(withSettings(project.scenario(), {change}));
    });
}

void PlanPage::present(const Plan& plan) {
    plan_ = plan;
    headline_->present(planHeadline(plan));
    table_->setTable(planTable(plan));
    table_->parentWidget()->show();
    caption_->setText(qt(planCaption(plan)));
    charts_->refresh();
}

std::optional<Report> PlanPage::report() const {
    if (!plan_ || plan_->classicalUsers == 0) return std::nullopt;
    Report report = planReport(*plan_);
    if (sweep_) report.charts.push_back(sweepChart(*sweep_));
    return report;
}

} // namespace banditlab
