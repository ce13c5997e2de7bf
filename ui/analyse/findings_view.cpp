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
#include "ui/widgets/headline_view.h"
#include "ui/widgets/look.h"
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
      charts_(new ChartBoard(2, 3,
                             [this](std::size_t place, const ChartBoard::Zooms& zooms) -> std::optional<Chart> {
                                 const AnalysisChartInfo& info = analysisCharts[place];
                                 if (!examined_ || (info.needsDates && examined_->findings.history.empty()))
                                     return std::nullopt;
                                 const auto rateZoom =
                                     info.kind == AnalysisChart::Posteriors ? zooms.rate : std::nullopt;
                                 return analysisChart(info.kind, examined_->findings, *examined_->data,
                                                      info.needsDates ? zooms.time : rateZoom);
                             })),
      segments_(new TableView),
      nextStep_(textLabel()),
      reading_(noteLabel()) {
    notes_->setObjectName("notes");
    table_->setAccessibleName(tr("Results"));
    segments_->setAccessibleName(tr("Segments"));

    auto* body = new QVBoxLayout(body_);
    body->setContentsMargins(0, 6, 0, 0);
    body->setSpacing(8);
    body->addWidget(inCard({notes_}, "alert"));
    body->addWidget(inCard({table_}));
    body->addWidget(charts_, 1);
    body->addWidget(inCard(
        {segments_,
         noteLabel(tr("Segments are for finding leads, not winners: among many, some will differ by luck."))}));
    body->addWidget(makeNextStep());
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
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(nextStep_, 1);
    row->addWidget(simulate);
    row->addWidget(evidence);
    return inCard({row->parentWidget()});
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
    segments_->parentWidget()->setVisible(!findings.segments.empty());

    const std::vector<std::string> caveats = notes(findings, counts);
    notes_->setText(lines(caveats));
    notes_->parentWidget()->setVisible(!caveats.empty() && !inLesson_);
    nextStep_->setText(qt(nextStep(findings.analysis)));
    const std::vector<std::string> reading = readingNotes(counts);
    reading_->setText(lines(reading));
    reading_->setVisible(!reading.empty());
    const auto [title, detail] = verdict(findings);
    setHeadline(qt(title), qt(detail));

    const int rows = static_cast<int>(std::min(counts.variants.size(), mostChartedVariants + 1));
    const int height = std::max(13, rows + 5) * fontMetrics().height();
    charts_->setMinimumHeight(findings.history.empty() || inLesson_ ? height : 2 * height + 8);
    if (old && old->data == examined_->data)
        charts_->refresh();
    else
        charts_->resetZoom();
}

void FindingsView::showOnly(const std::vector<std::string>& names) {
    inLesson_ = true;
    table_->parentWidget()->setVisible(isAmong(names, "table"));
    nextStep_->parentWidget()->parentWidget()->hide();
    charts_->showOnly(placesOf(names, analysisCharts), Qt::Horizontal);
}

} // namespace banditlab
