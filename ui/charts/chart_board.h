#pragma once

#include <functional>

#include <QWidget>

#include "core/numeric/interval.h"
#include "ui/charts/chart_card.h"

class QGridLayout;

namespace banditlab {

/// Cards in a grid. Charts over the same quantity share one cursor and one zoom, and any can be enlarged.
class ChartBoard : public QWidget {
    Q_OBJECT

public:
    struct Zooms {
        std::optional<Interval> time;
        std::optional<Interval> rate;
    };
    /// The chart for a place in the grid, or none to leave the place out.
    using Source = std::function<std::optional<Chart>(std::size_t place, const Zooms& zooms)>;

    ChartBoard(int rows, int columns, Source source);

    ChartCard* card(std::size_t place) const { return cards_[place]; }
    /// Asks the source again. It waits while the board is hidden.
    void refresh();
    void resetZoom();
    /// Leaves out the other places, and sets these in a column or a row; four in a square.
    void showOnly(const std::vector<std::size_t>& places, Qt::Orientation direction);
    /// Each kind that has a place, as zoomed.
    std::vector<Chart> charts() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void connectCard(ChartCard* card);
    std::optional<Interval>* zoomOf(const Chart& chart);
    std::optional<Interval>* zoomOf(const ChartCard* card);
    void toggleEnlarged(ChartCard* card);
    void lineUp();

    QGridLayout* grid_;
    std::size_t columns_;
    std::vector<std::size_t> places_; ///< those in use, in the order of the grid
    Source source_;
    std::vector<ChartCard*> cards_;
    ChartCard* enlarged_ = nullptr;
    Zooms zooms_;
};

} // namespace banditlab
