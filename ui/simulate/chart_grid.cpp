#include "ui/simulate/chart_grid.h"

#include <QGridLayout>

#include "ui/simulate/chart_card.h"

namespace banditlab {

ChartGrid::ChartGrid(Editor& editor)
    : editor_(editor),
      cards_{new ChartCard(RunChart::Cumulative), new ChartCard(RunChart::Rolling),
             new ChartCard(RunChart::Posterior), new ChartCard(RunChart::ProbBest)} {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(8);
    for (int place = 0; ChartCard * card : cards_) {
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored); // so that all four are one size
        card->setMinimumSize(280, 140);
        grid->addWidget(card, place / 2, place % 2);
        connectCard(card);
        ++place;
    }
    connect(&editor.playback(), &Playback::updated, this, &ChartGrid::refresh);
    connect(&editor, &Editor::hideTrueRatesChanged, this, &ChartGrid::refresh);
}

void ChartGrid::connectCard(ChartCard* card) {
    const auto overTime = [](const ChartCard* which) { return which->view()->plot().chart.overTime; };
    connect(card->view(), &ChartView::hovered, this, [this, card, overTime](std::optional<double> x) {
        for (ChartCard* other : cards_)
            if (other != card)
                other->view()->followCursor(overTime(other) == overTime(card) ? x : std::nullopt);
    });
    connect(card->view(), &ChartView::zoomed, this, [this, card, overTime](std::optional<Interval> range) {
        (overTime(card) ? options_.timeZoom : options_.rateZoom) = range;
        refresh();
    });
    connect(card, &ChartCard::rollingWindowChosen, this, [this](UserCount users) {
        options_.rollingWindow = users;
        refresh();
    });
    connect(card, &ChartCard::kindChanged, this, &ChartGrid::refresh);
    connect(card, &ChartCard::enlargeClicked, this, [this, card] { toggleEnlarged(card); });
}

void ChartGrid::toggleEnlarged(ChartCard* card) {
    enlarged_ = enlarged_ ? nullptr : card;
    card->setEnlarged(enlarged_ != nullptr);
    for (ChartCard* other : cards_) other->setVisible(enlarged_ == nullptr || other == card);
    refresh();
}

void ChartGrid::setTimeAxis(TimeAxis axis) {
    options_.timeAxis = axis;
    options_.timeZoom.reset();
    refresh();
}

void ChartGrid::resetZoom() {
    options_.timeZoom.reset();
    options_.rateZoom.reset();
    refresh();
}

void ChartGrid::refresh() {
    const std::shared_ptr<const Snapshot> snapshot = editor_.playback().snapshot();
    if (!snapshot) return;
    if (snapshot->run->now.users() == 0) options_.timeZoom.reset();
    options_.hideTrueRates = editor_.hidesTrueRates();
    options_.rivalName = editor_.document().project().comparedName();
    for (ChartCard* card : cards_) {
        if (enlarged_ != nullptr && card != enlarged_) continue;
        Chart chart = runChart(card->kind(), *snapshot->run, snapshot->rival.get(), options_, intervals_);
        const bool zoomed = (chart.overTime ? options_.timeZoom : options_.rateZoom).has_value();
        card->setChart(std::move(chart), zoomed);
    }
    // Charts over time that stand above each other get the same axis.
    for (std::size_t i = 0; i < cards_.size(); ++i) {
        const Plot& other = cards_[i ^ 2]->view()->plot();
        const bool paired =
            enlarged_ == nullptr && other.chart.overTime && cards_[i]->view()->plot().chart.overTime;
        cards_[i]->view()->setLeastMargin(paired ? labelMargin(other) : 0);
    }
}

} // namespace banditlab
