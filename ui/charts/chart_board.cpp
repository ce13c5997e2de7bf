#include "ui/charts/chart_board.h"

#include <QGridLayout>

#include "core/view/value_text.h"

namespace banditlab {

ChartBoard::ChartBoard(int rows, int columns, Source source)
    : grid_(new QGridLayout(this)), columns_(columns), source_(std::move(source)) {
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setSpacing(8);
    for (int place = 0; place < rows * columns; ++place) {
        ChartCard* card = cards_.emplace_back(new ChartCard);
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored); // so that all are one size
        card->setMinimumSize(220, 140);
        grid_->addWidget(card, place / columns, place % columns);
        connectCard(card);
        places_.push_back(place);
    }
}

std::optional<Interval>* ChartBoard::zoomOf(const Chart& chart) {
    if (chart.overTime) return &zooms_.time;
    return chart.x.showsMetric() ? &zooms_.rate : nullptr;
}

std::optional<Interval>* ChartBoard::zoomOf(const ChartCard* card) {
    return zoomOf(card->view()->plot().chart);
}

void ChartBoard::connectCard(ChartCard* card) {
    connect(card->view(), &ChartView::hovered, this, [this, card](std::optional<double> x) {
        const auto* zoom = zoomOf(card);
        for (ChartCard* other : cards_) {
            const bool sameQuantity = zoom != nullptr && zoomOf(other) == zoom;
            if (other != card) other->view()->followCursor(sameQuantity ? x : std::nullopt);
        }
    });
    connect(card->view(), &ChartView::zoomed, this, [this, card](std::optional<Interval> range) {
        auto* shared = zoomOf(card);
        if (shared == nullptr) return;
        *shared = range;
        refresh();
    });
    connect(card, &ChartCard::enlargeClicked, this, [this, card] { toggleEnlarged(card); });
}

void ChartBoard::toggleEnlarged(ChartCard* card) {
    const bool enlarge = enlarged_ == nullptr;
    card->setEnlarged(enlarge);
    enlarged_ = enlarge ? card : nullptr;
    refresh();
}

void ChartBoard::showOnly(const std::vector<std::size_t>& places, Qt::Orientation direction) {
    places_ = places;
    columns_ = direction == Qt::Vertical ? 1 : std::max<std::size_t>(1, places.size());
    if (places.size() == 4) columns_ = 2;
    if (enlarged_ != nullptr) enlarged_->setEnlarged(false);
    enlarged_ = nullptr;
    for (ChartCard* card : cards_) {
        card->hide();
        card->showAsChart();
        grid_->removeWidget(card);
    }
    for (std::size_t i = 0; i < places.size(); ++i)
        grid_->addWidget(cards_[places[i]], static_cast<int>(i / columns_), static_cast<int>(i % columns_));
    resetZoom();
}

void ChartBoard::resetZoom() {
    zooms_ = {};
    refresh();
}

std::vector<Chart> ChartBoard::charts() const {
    std::vector<Chart> all;
    for (const std::size_t place : places_)
        if (auto chart = source_(place, zooms_);
            chart && std::ranges::count(all, chart->name, &Chart::name) == 0)
            all.push_back(std::move(*chart));
    return all;
}

void ChartBoard::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ChartBoard::refresh() {
    if (!isVisible()) return;
    for (const std::size_t place : places_) {
        ChartCard* card = cards_[place];
        const bool wanted = enlarged_ == nullptr || card == enlarged_;
        std::optional<Chart> chart = wanted ? source_(place, zooms_) : std::nullopt;
        card->setVisible(chart.has_value());
        if (!chart && card == enlarged_) {
            emit card->enlargeClicked(); // its chart has gone, so the others come back
            return;
        }
        if (!chart) continue;
        const auto* zoom = zoomOf(*chart);
        card->setChart(std::move(*chart), zoom != nullptr && zoom->has_value());
    }
    lineUp();
}

// Charts over time that stand above each other get the same axis.
void ChartBoard::lineUp() {
    const auto overTime = [](const ChartCard* card) {
        return !card->isHidden() && card->view()->plot().chart.overTime;
    };
    std::vector<double> margins(columns_);
    for (std::size_t i = 0; i < places_.size(); ++i)
        if (const ChartCard* card = cards_[places_[i]]; overTime(card))
            margins[i % columns_] = std::max(margins[i % columns_], labelMargin(card->view()->plot()));
    for (std::size_t i = 0; i < places_.size(); ++i) {
        const ChartCard* card = cards_[places_[i]];
        card->view()->setLeastMargin(overTime(card) ? margins[i % columns_] : 0);
    }
}

} // namespace banditlab
