#pragma once

#include <QWidget>

#include "core/playback/player.h"
#include "core/report/run_charts.h"

namespace banditlab {

class LineLabel;

/// The headline, and the run's two totals.
class SummaryBar : public QWidget {
    Q_OBJECT

public:
    SummaryBar();

    void present(const Snapshot& snapshot, const ChartOptions& options);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Pair {
        QWidget* box;
        LineLabel* large;
        LineLabel* small;
    };

    Pair addPair(const QString& name, Qt::Alignment alignment, int width, const QString& tip);

    Pair headline_;
    Pair conversions_;
    Pair regret_;
};

} // namespace banditlab
