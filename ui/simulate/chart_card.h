#pragma once

#include <QFrame>

#include "core/report/run_charts.h"
#include "ui/charts/chart_view.h"

class QToolButton;

namespace banditlab {

/// One place in the grid: a chart, under a title that is also the menu of charts.
class ChartCard : public QFrame {
    Q_OBJECT

public:
    explicit ChartCard(RunChart kind);

    RunChart kind() const { return kind_; }
    ChartView* view() const { return view_; }
    void setChart(Chart chart, bool zoomed);
    void setEnlarged(bool enlarged);

signals:
    void kindChanged();
    void rollingWindowChosen(banditlab::UserCount users);
    void enlargeClicked();

private:
    class Title;

    void setKind(RunChart kind);

    RunChart kind_;
    ChartView* view_;
    Title* title_;
    QToolButton* window_;
    QToolButton* resetZoom_;
    QToolButton* help_;
    QToolButton* enlarge_;
};

} // namespace banditlab
