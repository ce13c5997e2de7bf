#pragma once

#include "core/report/run_charts.h"
#include "ui/charts/chart_board.h"
#include "ui/document/editor.h"
#include "ui/simulate/other_runs.h"

namespace banditlab {

/// The live run's four charts, any of which can be swapped for another.
class ChartGrid : public ChartBoard {
    Q_OBJECT

public:
    explicit ChartGrid(Editor& editor);

    ChartOptions options() const;
    void setTimeAxis(TimeAxis axis);
    void showOtherRuns(bool show) { others_.setWanted(show); }

private:
    void addMenus(std::size_t place);
    std::optional<Chart> chartAt(std::size_t place, const Zooms& zooms);

    Editor& editor_;
    std::array<RunChart, 4> kinds_{RunChart::Cumulative, RunChart::Rolling, RunChart::Posterior,
                                   RunChart::ProbBest};
    TimeAxis timeAxis_ = TimeAxis::Users;
    UserCount rollingWindow_ = ChartOptions().rollingWindow;
    IntervalCache intervals_;
    OtherRunsSource others_;
};

} // namespace banditlab
