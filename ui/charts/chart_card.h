#pragma once

#include <QEvent>
#include <QFrame>

#include "ui/charts/chart_view.h"

class QHBoxLayout;
class QMenu;
class QToolButton;

namespace banditlab {

class LineLabel;
class TableView;

/// Sent to a card's window, which knows how to export, wherever and whenever the card was made.
struct ChartRequest : QEvent {
    enum Action { Export, Copy };

    ChartRequest(Action wanted, Chart shown) : QEvent(User), action(wanted), chart(std::move(shown)) {}

    Action action;
    Chart chart;
};

/// A chart under its title, with its help and its buttons.
class ChartCard : public QFrame {
    Q_OBJECT

public:
    ChartCard();

    ChartView* view() const { return view_; }
    void setChart(Chart chart, bool zoomed);

    void setEnlarged(bool enlarged);
    void showAsChart();
    /// Makes the title a menu.
    QMenu* addTitleMenu();
    /// A button beside the title, with a menu to fill.
    QToolButton* addMenuButton(const QString& caption);

signals:
    void enlargeClicked();

private:
    class Title;

    void request(ChartRequest::Action action);
    void showTable(bool show);

    ChartView* view_;
    QHBoxLayout* header_;
    Title* title_;
    QToolButton* resetZoom_;
    QToolButton* help_;
    QToolButton* asTable_;
    QToolButton* export_;
    QToolButton* enlarge_;
    LineLabel* summary_ = nullptr; ///< these two are made when first wanted
    TableView* table_ = nullptr;
};

} // namespace banditlab
