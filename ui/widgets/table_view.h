#pragma once

#include <QTableView>

#include "ui/widgets/table_model.h"

class QToolButton;

namespace banditlab {

/// A Table with a dot of colour for each row and a bar in its last column. Unless its height is free, it is as
/// tall as its rows, up to a handful, and then scrolls.
class TableView : public QTableView {
    Q_OBJECT

public:
    enum class Height { OfRows, Free };

    explicit TableView(Height height = Height::OfRows);

    void setTable(Table table);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void measure(int shownRows);
    std::vector<int> leastWidths(bool wrapTitles) const;
    /// Returns false if they are too wide for the view even so.
    bool fitColumns();
    void placeHelpButton();
    void fit();

    Height height_;
    TableModel* model_;
    QToolButton* help_;
    std::size_t focus_ = 0;
    std::vector<int> needed_; ///< each column's width; it only grows, so that live figures do not wobble
};

} // namespace banditlab
