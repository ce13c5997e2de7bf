#pragma once

#include <QVariantAnimation>

#include "core/report/run_charts.h"
#include "ui/charts/chart_board.h"
#include "ui/document/project_editor.h"
#include "ui/panels/other_runs.h"

namespace banditlab {

/// The live run's four charts, any of which can be swapped for another.
class RunChartGrid : public ChartBoard {
    Q_OBJECT

public:
    explicit RunChartGrid(ProjectEditor& editor);

    ChartOptions options() const;
    void setTimeAxis(TimeAxis axis);
    void showOtherRuns(bool show) { others_.setWanted(show); }
    /// By their places in runCharts; up to four.
    void showKinds(const std::vector<std::size_t>& kinds, Qt::Orientation direction);
    /// The user's choice of charts, and of the rolling window.
    QVariantList choices() const;
    void setChoices(const QVariantList& choices);

private:
    void addMenus(std::size_t place);
    void setKind(std::size_t place, RunChart kind);
    void followRun();
    std::optional<Chart> chartAt(std::size_t place, const Zooms& zooms);

    ProjectEditor& editor_;
    std::array<RunChart, 4> kinds_{RunChart::Cumulative, RunChart::Rolling, RunChart::Posteriors,
                                   RunChart::ProbBest};
    TimeAxis timeAxis_ = TimeAxis::Users;
    UserCount rollingWindow_ = ChartOptions().rollingWindow;
    std::array<QToolButton*, 4> windowButtons_{};
    IntervalCache intervals_;
    UserCount shownUsers_ = 0;
    bool animating_ = false;  ///< whether the posterior chart shows the latest user's turn step by step
    QVariantAnimation phase_; ///< of that turn, from 0 to 1
    OtherRunsSource others_;
};

} // namespace banditlab
