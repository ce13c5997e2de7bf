#pragma once

#include <QWidget>

#include "core/report/report.h"
#include "ui/charts/chart_board.h"

namespace banditlab {

/// A page whose result can be exported.
class ResultPage : public QWidget {
public:
    /// None while it has no result.
    virtual std::optional<Report> report() const = 0;
    /// The counts behind the result, if it is one experiment.
    virtual std::optional<Dataset> counts() const { return std::nullopt; }
    std::vector<Chart> shownCharts() const { return findChild<ChartBoard*>()->charts(); }
};

} // namespace banditlab
