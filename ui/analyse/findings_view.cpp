#include "ui/analyse/findings_view.h"

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

#include "core/report/analysis_charts.h"
#include "core/report/analysis_notes.h"
#include "core/report/analysis_tables.h"
#include "core/report/charted_variants.h"
#include "core/report/verdict.h"
#include "ui/panels/result_page.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/headline_view.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/table_view.h"

namespace banditlab {
namespace {

QString lines(const std::vector<std::string>& texts) {
    QStringList all;
    for (const std::string& text : texts) all << qt(text);
    return all.join('\n');
}

} // namespace

FindingsView::FindingsView()
    : headline_(new HeadlineView),
      body_(new QWidget),
      notes_(textLabel()),
      table_(new TableView),
      charts_(new ChartBoard(
          2, 3, [this](std::size_t place, const ChartBoard::Zooms& zooms) { return chartAt(place, zooms); })),
      segments_(new TableView),
      nextStep_(textLabel()),
      reading_(noteLabel()),
      notesCard_(inCard({notes_}, "alert")),
      tableCard_(inCard({table_})),
      segmentsCard_(
          inCard({segments_,
                  noteLabel(tr(
                      "Segments are for finding leads, not winners: among many, some will differ by luck."))})),
      nextStepCard_(makeNextStep()) {
    notes_->setObjectName("notes");
    table_->setAccessibleName(tr("Results"));
    segments_->setAccessibleName(tr("Segments"));

    auto* body = new QVBoxLayout(body_);
    body->setContentsMargins(0, 6, 0, 0);
    body->setSpacing(8);
    body->addWidget(notesCard_);
    body->addWidget(tableCard_);
    body->addWidget(charts_, 1);
    body->addWidget(segmentsCard_);
    body->addWidget(nextStepCard_);
    body->addWidget(reading_);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    reading_->setIndent(4);
    column->addWidget(headline_);
    column->addWidget(body_, 1);
    column->addStretch();
    body_->hide();
}

QWidget* FindingsView::makeNextStep() {
    auto* evidence = new QCheckBox(tr("knowing these counts"));
    evidence->setToolTip(
        literalTip(tr("The bandit starts out knowing these counts. Without them it starts from the prior.")));
    auto* simulate = new QPushButton(tr("Simulate from here"));
    simulate->setToolTip(literalTip(tr("Opens a new branch whose true rates are these estimates.")));
    connect(simulate, &QPushButton::clicked, this,
            [this, evidence] { emit simulateRequested(evidence->isChecked()); });
    auto* content = new QWidget;
    auto* row = new QHBoxLayout(content);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(nextStep_, 1);
    row->addWidget(simulate);
    row->addWidget(evidence);
    return inCard({content});
}

std::optional<Chart> FindingsView::chartAt(std::size_t place, const ChartBoard::Zooms& zooms) const {
    const AnalysisChartInfo& info = analysisCharts[place];
    if (!examined_ || (info.needsDates && examined_->findings.history.empty())) return std::nullopt;
    std::optional<Interval> zoom;
    if (info.needsDates)
        zoom = zooms.time;
    else if (info.kind == AnalysisChart::Posteriors)
        zoom = zooms.rate;
    return analysisChart(info.kind, examined_->findings, *examined_->data, zoom);
}

void FindingsView::setHeadline(const QString& title, const QString& detail) {
    headline_->present(title, detail);
    body_->setVisible(examined_ != nullptr);
}

void FindingsView::presentProblem(const QString& title, const QString& why) {
    for (TableView* table : {table_, segments_}) table->setTable({});
    examined_.reset();
    setHeadline(title, why);
}

void FindingsView::present(std::shared_ptr<const Examined> examined) {
    // The tables refer to the old findings until they are given the new.
    const std::shared_ptr<const Examined> old = std::exchange(examined_, std::move(examined));
    const Findings& findings = examined_->findings;
    const Dataset& counts = *examined_->data;
    table_->setTable(analysisTable(findings));
    segments_->setTable(segmentTable(findings, counts));
    segmentsCard_->setVisible(!findings.segments.empty());

    const std::vector<std::string> caveats = notes(findings, counts);
    notes_->setText(lines(caveats));
    notesCard_->setVisible(!caveats.empty() && !inLesson_);
    nextStep_->setText(qt(nextStep(findings.analysis)));
    const std::vector<std::string> reading = readingNotes(counts);
    reading_->setText(lines(reading));
    reading_->setVisible(!reading.empty());
    const auto [title, detail] = verdict(findings);
    setHeadline(qt(title), qt(detail));

    const int rows = static_cast<int>(std::min(counts.variants.size(), mostChartedVariants + 1));
    constexpr int leastLines = 13;
    constexpr int linesAroundRows = 5;
    const int height = std::max(leastLines, rows + linesAroundRows) * fontMetrics().height();
    charts_->setMinimumHeight(findings.history.empty() || inLesson_ ? height : 2 * height + 8);
    if (old && old->data == examined_->data)
        charts_->refresh();
    else
        charts_->resetZoom();
}

void FindingsView::showOnly(const std::vector<std::string>& names) {
    inLesson_ = true;
    tableCard_->setVisible(isAmong(names, "table"));
    nextStepCard_->hide();
    charts_->showOnly(placesOf(names, analysisCharts), Qt::Horizontal);
}

} // namespace banditlab
