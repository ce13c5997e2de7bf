#pragma once

#include <array>

#include <QWidget>

#include "core/report/run_charts.h"
#include "ui/document/editor.h"

namespace banditlab {

class ChartCard;

/// Four charts that share one cursor and one zoom over time.
class ChartGrid : public QWidget {
    Q_OBJECT

public:
    explicit ChartGrid(Editor& editor);

    const ChartOptions& options() const { return options_; }
    void setTimeAxis(TimeAxis axis);
    void resetZoom();

private:
    void connectCard(ChartCard* card);
    void toggleEnlarged(ChartCard* card);
    void refresh();

    Editor& editor_;
    std::array<ChartCard*, 4> cards_;
    ChartCard* enlarged_ = nullptr;
    ChartOptions options_;
    IntervalCache intervals_;
};

} // namespace banditlab
