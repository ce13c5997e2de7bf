#pragma once

#include "core/learn/game.h"
#include "ui/panels/result_page.h"

class QLabel;
class QPushButton;

namespace banditlab {

class HeadlineView;
class TableView;

/// Beat the bandit: a button for each variant, and at the end the truth.
class GameView : public ResultPage {
    Q_OBJECT

public:
    GameView();

    void setGame(Game game);
    const Game& game() const { return game_; }
    Reporter reporter() const override { return {}; }

signals:
    void left();

private:
    struct VariantCard {
        QPushButton* button;
        QLabel* outcomes;
    };

    std::optional<Chart> chartAt(std::size_t place);
    QWidget* makeCard(VariantId variant);
    void refresh();

    Game game_;
    HeadlineView* headline_;
    std::vector<VariantCard> cards_;
    /// Made when the board first asks after a move, since it asks once for each place, and not while hidden.
    std::optional<std::vector<Chart>> gameCharts_;
    ChartBoard* charts_;
    TableView* table_;
};

} // namespace banditlab
