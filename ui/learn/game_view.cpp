#include "ui/learn/game_view.h"

#include <QLabel>
#include <QPushButton>
#include <QRandomGenerator>
#include <QToolButton>
#include <QVBoxLayout>

#include "ui/theme/colours.h"
#include "ui/theme/fonts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/headline_view.h"
#include "ui/widgets/literal_text.h"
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
    auto* cards = new QHBoxLayout;
    for (VariantId variant = 0; variant < game_.player().members.size(); ++variant)
        cards->addWidget(makeCard(variant), 1);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(8);
    column->addLayout(top);
    column->addLayout(cards);
    column->addWidget(charts_, 1);
    column->addWidget(inCard({table_}));
    setFocusProxy(cards_.front().button);
    refresh();
}

std::optional<Chart> GameView::chartAt(std::size_t place) {
    if (!gameCharts_) gameCharts_ = game_.charts();
    if (place >= gameCharts_->size()) return std::nullopt;
    return (*gameCharts_)[place];
}

QWidget* GameView::makeCard(VariantId variant) {
    const QString name = qt(game_.player().nameOf(variant));
    const VariantCard& card = cards_.emplace_back(
        VariantCard{new QPushButton(dotIcon(variantColour(variant)), tr("Show %1").arg(name)), noteLabel()});
    card.button->setFont(boldFont(font(), 1.25));
    card.button->setMinimumHeight(fontMetrics().height() * 5 / 2);
    card.outcomes->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    card.outcomes->setFixedHeight(3 * fontMetrics().lineSpacing());
    card.outcomes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto serve = [this, variant] {
        game_.show(variant);
        refresh();
    };
    connect(card.button, &QPushButton::clicked, this, serve);
    addAction(name, QKeySequence(name), this, serve);
    return inCard({card.button, card.outcomes});
}

void GameView::setGame(Game game) {
    game_ = std::move(game);
    refresh();
    setFocus();
}

void GameView::refresh() {
    gameCharts_.reset();
    headline_->present(game_.headline());
    for (VariantId variant = 0; variant < cards_.size(); ++variant) {
        const auto& [button, outcomes] = cards_[variant];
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
