#pragma once

#include <QFrame>

#include "ui/charts/chart_view.h"

class QHBoxLayout;
class QMenu;
class QToolButton;

namespace banditlab {

/// A chart under its title, with its help and its buttons.
class ChartCard : public QFrame {
    Q_OBJECT

public:
    ChartCard();

    ChartView* view() const { return view_; }
    void setChart(Chart chart, bool zoomed);

    void setEnlarged(bool enlarged);
    /// Makes the title a menu.
    QMenu* addTitleMenu();
    /// A button beside the title, with a menu to fill.
    QToolButton* addMenuButton(const QString& caption);

signals:
    void enlargeClicked();
    void exportRequested(const banditlab::Chart& chart);
    void copyRequested(const banditlab::Chart& chart);

private:
    class Title;

    ChartView* view_;
    QHBoxLayout* header_;
    Title* title_;
    QToolButton* resetZoom_;
    QToolButton* help_;
    QToolButton* export_;
    QToolButton* enlarge_;
};

} // namespace banditlab
