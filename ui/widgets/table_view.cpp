#include "ui/widgets/table_view.h"

#include <numeric>

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QToolButton>

#include "ui/widgets/cell_copy.h"
#include "ui/widgets/look.h"

namespace banditlab {
namespace {

constexpr int padding = 5;
constexpr int narrowestName = 100;
constexpr int narrowestBar = 50;
constexpr int dotRoom = 20;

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
            QRectF bar(room.left() + padding, room.center().y() - 4,
                       room.width() - option.fontMetrics.horizontalAdvance(">99.9%") - 2 * padding, 8);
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
    const bool refocus = std::exchange(focus_, table.focus) != table.focus && !underMouse();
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
            const int beside = column == columns - 1 && model_->row(row).bar ? narrowestBar : 0;
            needed_[column] =
                std::max(needed_[column], std::min(width, 320) + (column == 0 ? dotRoom : beside));
        }
    }
}

void TableView::fit() {
    const int columns = model_->columnCount();
    if (columns == 0) return;
    const int shownRows =
        std::min(model_->rowCount(), window()->height() < 50 * fontMetrics().height() ? 5 : 8);
    measure(shownRows);

    // Titles wrap first, and then long names give way. The bar gets a triple share of what is spare.
    std::vector<int> widths(columns);
    int spare = 0;
    for (const bool wrap : {false, true}) {
        for (int column = 0; column < columns; ++column)
            widths[column] =
                std::max(needed_[column], fontMetrics().size(0, model_->title(column, wrap)).width()) +
                2 * padding + 4 + (column == 0 && !help_->isHidden() ? dotRoom : 0);
        spare = viewport()->width() - std::reduce(widths.begin(), widths.end());
        if (spare < 0 && !wrap) continue;
        model_->wrapTitles(wrap);
        break;
    }
    const int cut = std::clamp(-spare, 0, std::max(0, widths.front() - narrowestName));
    widths.front() -= cut;
    spare += cut;
    const int share = std::max(0, spare) / (columns + 2);
    for (int column = 0; column < columns; ++column)
        setColumnWidth(column, widths[column] + (column == columns - 1 ? 3 : 1) * share);
    setHorizontalScrollBarPolicy(spare < 0 ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    const QSize button = help_->sizeHint();
    help_->setGeometry({{fontMetrics().horizontalAdvance(model_->title(0, false)) + padding + 2,
                         horizontalHeader()->sizeHint().height() - button.height() + 1},
                        button});
    if (height_ == Height::Free) return;
    setFixedHeight(horizontalHeader()->sizeHint().height() +
                   shownRows * verticalHeader()->defaultSectionSize() +
                   (spare < 0 ? horizontalScrollBar()->sizeHint().height() : 0));
}

} // namespace banditlab
