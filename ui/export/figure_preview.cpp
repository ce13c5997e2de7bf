#include "ui/export/figure_preview.h"

#include <QPainter>

#include "core/view/chart_data.h"
#include "ui/export/chart_file.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

// The usual sign for no background.
void paintChequerboard(QPainter& painter, const QRect& place) {
    constexpr int side = 10;
    painter.fillRect(place, Qt::white);
    for (int row = 0; row * side < place.height(); ++row) {
        for (int column = row % 2; column * side < place.width(); column += 2) {
            const QRect square(place.topLeft() + QPoint(column, row) * side, QSize(side, side));
            painter.fillRect(square & place, QColor(0xeceff3));
        }
    }
}

} // namespace

void FigurePreview::present(Figure figure) {
    figure_ = std::move(figure);
    setAccessibleDescription(qt(chartSummary(figure_.chart)));
    update();
}

void FigurePreview::paintEvent(QPaintEvent* /*event*/) {
    const QSize insideBorder = size() - QSize(2, 2);
    QRect place({}, figure_.size.scaled(insideBorder, Qt::KeepAspectRatio).toSize());
    if (place.isEmpty()) return;
    place.moveCenter(rect().center());
    QPainter painter(this);
    paintChequerboard(painter, place);
    painter.drawImage(place, imageOf(figure_, place.size() * devicePixelRatioF()));
    painter.setPen(palette().color(QPalette::Dark));
    painter.drawRect(place.adjusted(-1, -1, 0, 0));
}

} // namespace banditlab
