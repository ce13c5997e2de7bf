#include "ui/learn/game_view.h"

#include <QLabel>
#include <QPushButton>
#include <QRandomGenerator>
#include <QToolButton>
#include <QVBoxLayout>

#include "ui/widgets/headline_view.h"
#include "ui/widgets/look.h"
#include "ui/widgets/table_view.h"

namespace banditlab {
namespace {

Game newGame() {
    return Game(QRandomGenerator::global()->generate());
}

} // namespace

GameView::GameView()
    : game_(newGame()),
      headline_(new HeadlineView),
      charts_(
          new ChartBoard(1, 2, [this](std::size_t place, const ChartBoard::Zooms&) { return chartAt(place); })),
      table_(new TableView) {
    table_->setAccessibleName(tr("Scores"));
    QToolButton* leave = linkButton(tr("‹ All lessons"));
    auto* again = new QPushButton(tr("New game"));
    connect(leave, &QToolButton::clicked, this, &GameView::left);
    connect(again, &QPushButton::clicked, this, [this] { setGame(newGame()); });
    auto* top = new QHBoxLayout;
    top->addWidget(headline_, 1);
    top->addWidget(leave, 0, Qt::AlignTop);
    top->addWidget(again, 0, Qt::AlignTop);
    auto* lanes = new QHBoxLayout;
    for (VariantId variant = 0; variant < game_.player().members.size(); ++variant)
        lanes->addWidget(makeLane(variant), 1);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(8);
    column->addLayout(top);
    column->addLayout(lanes);
    column->addWidget(charts_, 1);
    column->addWidget(inCard({table_}));
    setFocusProxy(lanes_.front().button);
    refresh();
}

std::optional<Chart> GameView::chartAt(std::size_t place) const {
    std::vector<Chart> charts = game_.charts();
    if (place >= charts.size()) return std::nullopt;
    return std::move(charts[place]);
}

QWidget* GameView::makeLane(VariantId variant) {
    const QString name = qt(game_.player().nameOf(variant));
    const Lane& lane = lanes_.emplace_back(
        Lane{new QPushButton(dotIcon(variantColour(variant)), tr("Show %1").arg(name)), noteLabel()});
    lane.button->setFont(boldFont(font(), 1.25));
    lane.button->setMinimumHeight(fontMetrics().height() * 5 / 2);
    lane.outcomes->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    lane.outcomes->setFixedHeight(3 * fontMetrics().lineSpacing());
    lane.outcomes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto serve = [this, variant] {
        game_.show(variant);
        refresh();
    };
    connect(lane.button, &QPushButton::clicked, this, serve);
    addAction(name, QKeySequence(name), this, serve);
    return inCard({lane.button, lane.outcomes});
}

void GameView::setGame(Game game) {
    game_ = std::move(game);
    refresh();
    setFocus();
}

void GameView::refresh() {
    headline_->present(game_.headline());
    for (VariantId variant = 0; variant < lanes_.size(); ++variant) {
        const auto& [button, outcomes] = lanes_[variant];
        QString marks;
        for (const Outcome outcome : game_.outcomes())
            if (outcome.variant() == variant) marks += outcome.kind() == Outcome::Conversion ? "● " : "○ ";
        const QString hint =
            tr("Click, or press %1. ● is a conversion, and ○ a miss.").arg(qt(game_.player().nameOf(variant)));
        outcomes->setText(marks.isEmpty() && !game_.isOver() ? hint : marks);
        button->setEnabled(!game_.isOver());
    }
    table_->setTable(game_.table());
    charts_->refresh();
}

} // namespace banditlab
