#include "ui/widgets/table_view.h"

#include <numeric>

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QToolButton>

#include "ui/theme/colours.h"
#include "ui/widgets/cell_copy.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr int padding = 5;
constexpr int narrowestName = 100;
constexpr int narrowestBar = 50;
constexpr int widestCell = 320;
constexpr int dotRoom = 20;
constexpr int helpButtonRoom = 20;

class CellPainter : public QStyledItemDelegate {
public:
    explicit CellPainter(TableModel* model) : QStyledItemDelegate(model), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Table::Row& row = model_->row(index.row());
        QRectF room = option.rect.adjusted(padding, 0, -padding, 0);
        QColor colour = variantColour(row.colour);
        if (row.muted) colour.setAlphaF(0.35F);
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, option.palette.alternateBase());
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        if (index.column() == 0 && row.colour) {
            painter->setBrush(colour);
            painter->drawEllipse(QPointF(room.left() + 6, room.center().y()), 5.5, 5.5);
            room.setLeft(room.left() + dotRoom);
        }
        if (index.column() == model_->columnCount() - 1 && row.bar) {
            constexpr double barHeight = 8;
            const int figureWidth = option.fontMetrics.horizontalAdvance(">99.9%");
            QRectF bar(room.left() + padding, room.center().y() - barHeight / 2,
                       room.width() - figureWidth - 2 * padding, barHeight);
            painter->setBrush(option.palette.midlight());
            painter->drawRoundedRect(bar, 2, 2);
            bar.setWidth(bar.width() * *row.bar);
            painter->setBrush(colour);
            painter->drawRoundedRect(bar, 2, 2);
        }
        painter->setPen(option.palette.color(row.muted ? QPalette::PlaceholderText : QPalette::Text));
        painter->drawText(room, index.data(Qt::TextAlignmentRole).toInt(),
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle,
                                                        static_cast<int>(room.width())));
        painter->restore();
    }

private:
    const TableModel* model_;
};

QString legendOf(const Table& table) {
    QString html;
    for (const auto& [title, help, technical] : table.columns)
        if (!help.empty())
            html += QString("<p><b>%1.</b> %2</p>").arg(qt(title).toHtmlEscaped(), qt(help).toHtmlEscaped());
    return html;
}

} // namespace

TableView::TableView(Height height)
    : height_(height), model_(new TableModel(this)), help_(helpButton(tr("What the columns mean"))) {
    help_->setParent(horizontalHeader());
    setModel(model_);
    setItemDelegate(new CellPainter(model_));
    setFrameShape(NoFrame);
    setShowGrid(false);
    makeCopyable(this);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setSectionsClickable(false);
    connect(model_, &TableModel::modelReset, this, [this] { needed_.clear(); });
    connect(model_, &TableModel::rowsRemoved, this, [this] { needed_.clear(); });
}

void TableView::setTable(Table table) {
    const bool refocus = table.focus != focus_ && !underMouse();
    focus_ = table.focus;
    if (table.columns != model_->columns()) help_->setToolTip(legendOf(table));
    help_->setVisible(!help_->toolTip().isEmpty());
    model_->setTable(std::move(table));
    fit();
    if (refocus) scrollTo(model_->index(static_cast<int>(focus_), 0));
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fit();
}

void TableView::measure(int shownRows) {
    const int columns = model_->columnCount();
    const int firstRow = std::max(0, rowAt(0));
    needed_.resize(columns);
    for (int row = firstRow; row < std::min(firstRow + shownRows, model_->rowCount()); ++row) {
        for (int column = 0; column < columns; ++column) {
            const int width = fontMetrics().horizontalAdvance(qt(model_->row(row).cells[column]));
            int beside = 0;
            if (column == 0)
                beside = dotRoom;
            else if (column == columns - 1 && model_->row(row).bar)
                beside = narrowestBar;
            needed_[column] = std::max(needed_[column], std::min(width, widestCell) + beside);
        }
    }
}

std::vector<int> TableView::leastWidths(bool wrapTitles) const {
    std::vector<int> widths(model_->columnCount());
    for (int column = 0; column < std::ssize(widths); ++column) {
        const int titleWidth = fontMetrics().size(0, model_->title(column, wrapTitles)).width();
        widths[column] = std::max(needed_[column], titleWidth) + 2 * padding + 4;
    }
    if (!help_->isHidden()) widths.front() += helpButtonRoom;
    return widths;
}

// Titles wrap first, and then long names give way.
bool TableView::fitColumns() {
    const auto spareBeside = [this](const std::vector<int>& all) {
        return viewport()->width() - std::reduce(all.begin(), all.end());
    };
    std::vector<int> widths = leastWidths(/*wrapTitles=*/false);
    const bool wrap = spareBeside(widths) < 0;
    if (wrap) widths = leastWidths(/*wrapTitles=*/true);
    int spare = spareBeside(widths);
    model_->wrapTitles(wrap);

    const int cut = std::clamp(-spare, 0, std::max(0, widths.front() - narrowestName));
    widths.front() -= cut;
    spare += cut;

    // Each column gets one share of what is spare, but the last gets more, for its bar.
    constexpr int lastColumnShares = 3;
    const int last = model_->columnCount() - 1;
    const int share = std::max(0, spare) / (last + lastColumnShares);
    for (int column = 0; column <= last; ++column)
        setColumnWidth(column, widths[column] + (column == last ? lastColumnShares * share : share));
    return spare >= 0;
}

// After the first column's title.
void TableView::placeHelpButton() {
    const QSize size = help_->sizeHint();
    const int left = fontMetrics().horizontalAdvance(model_->title(0, /*wrapped=*/false)) + padding + 2;
    const int top = horizontalHeader()->sizeHint().height() - size.height() + 1;
    help_->setGeometry({{left, top}, size});
}

void TableView::fit() {
    if (model_->columnCount() == 0) return;
    constexpr int linesInTallWindow = 50;
    const int mostRows = window()->height() < linesInTallWindow * fontMetrics().height() ? 5 : 8;
    const int shownRows = std::min(model_->rowCount(), mostRows);
    measure(shownRows);

    const bool scrollsSideways = !fitColumns();
    setHorizontalScrollBarPolicy(scrollsSideways ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    placeHelpButton();
    if (height_ == Height::Free) return;
    setFixedHeight(horizontalHeader()->sizeHint().height() +
                   shownRows * verticalHeader()->defaultSectionSize() +
                   (scrollsSideways ? horizontalScrollBar()->sizeHint().height() : 0));
}

} // namespace banditlab
