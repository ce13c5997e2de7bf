#include "ui/simulate/simulate_page.h"

#include <QHBoxLayout>

#include "core/report/run_report.h"
#include "core/report/run_summary.h"
#include "core/report/run_table.h"
#include "ui/panels/alert_strip.h"
#include "ui/panels/run_chart_grid.h"
#include "ui/panels/timeline_bar.h"
#include "ui/simulate/side_panel.h"
#include "ui/simulate/summary_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/table_view.h"

namespace banditlab {

SimulatePage::SimulatePage(ProjectEditor& editor)
    : playback_(editor.playback()), charts_(new RunChartGrid(editor)), panel_(new SidePanel(editor)) {
    auto* summary = new SummaryBar;
    auto* alerts = new AlertStrip;
    auto* table = new TableView;
    table->setAccessibleName(tr("Variants"));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(10);
    row->addWidget(panel_);
    auto* column = new QVBoxLayout;
    row->addLayout(column, 1);
    column->setSpacing(8);
    column->addWidget(summary);
    column->addWidget(alerts);
    column->addWidget(charts_, 1);
    auto* timeline = new TimelineBar(editor);
    column->addWidget(timeline);
    QWidget* tableCard = inCard({table});
    column->addWidget(tableCard);
    parts_ = {{"alerts", alerts}, {"timeline", timeline}, {"table", tableCard}};

    const auto refresh = [=, this, &editor] {
        const std::shared_ptr<const Snapshot>& snapshot = editor.playback().snapshot();
        if (!snapshot) return;
        summary->present(*snapshot, charts_->options());
        if (alerts->isEnabled()) alerts->present(*snapshot->run);
        table->setTable(runTable(snapshot->run));
    };
    connect(&editor.playback(), &Playback::updated, this, refresh);
    connect(&editor, &ProjectEditor::hideTrueRatesChanged, this, refresh);
}

ResultPage::Reporter SimulatePage::reporter() const {
    if (!counts()) return {};
    ChartOptions options = charts_->options();
    const auto others = options.others ? std::make_shared<const OtherRuns>(*options.others) : nullptr;
    options.others = others.get();
    // It holds `others` since the options point into it.
    return [shown = playback_.snapshot(), options, others] {
        return runReport(shown->run, shown->rival.get(), options);
    };
}

std::optional<Dataset> SimulatePage::counts() const {
    if (!playback_.snapshot() || playback_.snapshot()->run->now.users() == 0) return std::nullopt;
    const RunView& view = *playback_.snapshot()->run;
    std::vector<NamedTotals> totals;
    for (const VariantReading& variant : view.readings)
        totals.push_back({view.nameOf(variant.id), variant.seen.totals()});
    return Dataset::of(Metric(), totals);
}

void SimulatePage::showOnly(const std::vector<std::string>& names) {
    for (const auto& [name, part] : parts_) {
        part->setEnabled(isAmong(names, name));
        part->setVisible(isAmong(names, name));
    }
    panel_->showOnly(names);
    charts_->showKinds(placesOf(names, runCharts),
                       panel_->isHidden() && isAmong(names, "table") ? Qt::Horizontal : Qt::Vertical);
}

} // namespace banditlab
