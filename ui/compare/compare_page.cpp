#include "ui/compare/compare_page.h"

#include <numeric>

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/report/comparison_report.h"
#include "core/report/study_charts.h"
#include "core/report/study_summary.h"
#include "core/view/sentences.h"
#include "ui/charts/chart_board.h"
#include "ui/compare/comparison_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/headline_view.h"
#include "ui/widgets/job_status.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/table_view.h"

namespace banditlab {
namespace {

/// The run at this quantile of regret.
std::int64_t runAt(const RunCurves& curves, double quantile) {
    std::vector<std::int64_t> runs(curves.ends().size());
    std::iota(runs.begin(), runs.end(), 0);
    const auto chosen = runs.begin() + std::llround(quantile * static_cast<double>(runs.size() - 1));
    std::ranges::nth_element(runs, chosen, {}, [&](std::int64_t run) { return curves.ends()[run].regret; });
    return *chosen;
}

} // namespace

ComparePage::ComparePage(ProjectEditor& editor)
    : editor_(editor),
      headline_(new HeadlineView),
      body_(new QWidget),
      charts_(new ChartBoard(2, 2,
                             [this](std::size_t place, const ChartBoard::Zooms& zooms) {
                                 return results_ ? studyChart(static_cast<StudyChart>(place), results_->study,
                                                              results_->request.names, zooms.time)
                                                 : Chart{.title = "Running…"};
                             })),
      table_(new TableView),
      opened_(choiceBox(tr("Scenario to open"), {})),
      runOpener_(makeRunOpener()),
      tableCard_(inCard({table_, runOpener_})),
      panel_(new ComparisonPanel(editor)) {
    table_->setAccessibleName(tr("Comparison"));
    auto* body = new QVBoxLayout(body_);
    body->setContentsMargins(0, 0, 0, 0);
    body->setSpacing(8);
    body->addWidget(charts_, 1);
    body->addWidget(tableCard_);
    body_->hide();

    status_ = new JobStatus(job_);
    status_->setFixedWidth(fontMetrics().averageCharWidth() * 30);
    auto* column = new QVBoxLayout;
    auto* top = new QHBoxLayout;
    top->addWidget(headline_, 1);
    top->addWidget(status_);
    column->addLayout(top);
    column->addWidget(body_, 1);
    column->addStretch();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(10);
    row->addWidget(panel_);
    row->addLayout(column, 1);

    connect(status_, &JobStatus::restartRequested, this, [this] {
        asked_.reset();
        refresh();
    });
    connect(&job_, &Job::failed, this, &ComparePage::showProblem);
    connect(&editor.document(), &Document::changed, this, &ComparePage::refresh);
}

QWidget* ComparePage::makeRunOpener() {
    auto* opener = new QWidget;
    auto* row = new QHBoxLayout(opener);
    row->setContentsMargins(5, 2, 0, 2);
    row->addWidget(noteLabel(tr("± is the 95% interval of a mean.")), 1);
    row->addWidget(new QLabel(tr("Open a run of")));
    opened_->setMinimumContentsLength(16);
    row->addWidget(opened_);
    const auto addButton = [this, row](const QString& caption, double quantile) {
        auto* button = new QPushButton(caption);
        connect(button, &QPushButton::clicked, this, [this, quantile] {
            openRun(runAt(results_->study.curves[opened_->currentIndex()], quantile));
        });
        row->addWidget(button);
    };
    addButton(tr("Luckiest"), 0);
    addButton(tr("Typical"), 0.5);
    addButton(tr("Unluckiest"), 1);
    auto* number = new NumberField(tr("Run to open"), NumberField::Format::count(0, limits::runs - 1));
    number->setToolTip(tr("Or type a run's number, and press Enter"));
    number->setFixedWidth(fontMetrics().horizontalAdvance("000,000") + 14);
    connect(number, &NumberField::returnPressed, this, [this, number] { openRun(number->wholeValue()); });
    connect(number, &NumberField::refused, &editor_, &ProjectEditor::refused);
    row->addWidget(number);
    return opener;
}

void ComparePage::openRun(std::int64_t run) {
    const std::size_t index = opened_->currentIndex();
    Scenario scenario = onCommonGround(results_->request.scenarios[index], results_->request.scenarios);
    scenario.run = run;
    const UserCount end = scenario.users;
    editor_.simulate(results_->request.names[index] + ", run " + std::to_string(run), std::move(scenario), end);
}

void ComparePage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ComparePage::hideEvent(QHideEvent* /*event*/) {
    if (job_.isBusy()) asked_.reset();
    job_.cancel();
}

ResultPage::Reporter ComparePage::reporter() const {
    if (!results_) return {};
    return [results = results_] { return comparisonReport(*results); };
}

// A comparison that was cancelled says how many runs it has, and so is a result.
bool ComparePage::isUnfinished() const {
    return job_.isBusy() || (results_ && results_->request != asked_);
}

void ComparePage::refresh() try {
    if (!isVisible()) return;
    const ComparisonResults::Request asked = editor_.document().project().comparisonRequest();
    if (asked_ == asked) return;
    asked_ = asked;
    if (!results_) headline_->present(tr("Running…"), {});
    job_.start([this, asked](const Progress& progress, const Job::Post& post) {
        compare(asked, progress, [&](const ComparisonResults& results) {
            post([this, shown = std::make_shared<const ComparisonResults>(results)] { present(shown); });
        });
    });
} catch (const InputError& fault) {
    job_.cancel();
    asked_.reset();
    showProblem(fault.cause());
}

void ComparePage::showProblem(const QString& why) {
    results_.reset();
    body_->hide();
    headline_->present(tr("Nothing to compare yet."), sentence(why));
}

void ComparePage::present(std::shared_ptr<const ComparisonResults> results) {
    if (!results_ || results_->request.names != results->request.names) {
        opened_->clear();
        for (const std::string& name : results->request.names) opened_->addItem(qt(name));
        opened_->setCurrentIndex(opened_->count() - 1);
    }
    results_ = std::move(results);
    body_->show();
    Headline headline = comparisonHeadline(results_->study, results_->request.names);
    if (const std::string text = headStartText(results_->request.scenarios.front()); !text.empty())
        headline.detail += ' ' + text;
    headline_->present(headline);
    table_->setTable(comparisonTable(results_->study, results_->request.names, results_->audits));
    charts_->refresh();
}

void ComparePage::showOnly(const std::vector<std::string>& names) {
    panel_->setVisible(isAmong(names, "scenarios"));
    tableCard_->setVisible(isAmong(names, "table"));
    runOpener_->hide(); // it would lead away from the step
    status_->hide();
    // The headline speaks only of regret.
    headline_->setVisible(isAmong(names, "regret") || isAmong(names, "final-regret"));
    charts_->showOnly(placesOf(names, studyCharts), Qt::Vertical);
}

} // namespace banditlab
