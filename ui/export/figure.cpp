#include "ui/export/figure.h"

#include <QFontInfo>
#include <QPainter>
#include <QPdfWriter>

#include "ui/charts/chart_key.h"
#include "ui/charts/plot.h"
#include "ui/widgets/look.h"

namespace banditlab {
namespace {

constexpr int typeSize = 13;
constexpr double padding = 12;

// A slide is read from further away than a column is, so type grows with the figure, though more slowly: from
// 7 points at 8 cm wide to 14 on a slide.
double magnification(QSizeF size) {
    const double width = std::min(size.width(), size.height() * 16 / 9);
    return std::min({0.04 * std::sqrt(width), size.width() / 400, size.height() / 260});
}

/// Writes at the top or the bottom of the room, and takes that space out of it.
void write(QPainter& painter, QRectF& room, Qt::Edge edge, const QString& text, const QFont& font,
           const QColor& ink) {
    if (text.isEmpty()) return;
    const QFontMetricsF metrics(font);
    const QStringList lines = wrapped(text, {}, font, room.width(), room.height() > 300 ? 3 : 2);
    const double height = static_cast<double>(lines.size()) * metrics.lineSpacing() + 3;
    QPointF baseline(room.left(),
                     (edge == Qt::TopEdge ? room.top() : room.bottom() - height + 3) + metrics.ascent());
    painter.setFont(font);
    painter.setPen(ink);
    for (const QString& line : lines) {
        painter.drawText(baseline, line);
        baseline.ry() += metrics.lineSpacing();
    }
    room.adjust(0, edge == Qt::TopEdge ? height : 0, 0, edge == Qt::TopEdge ? 0 : -height - 3);
}

} // namespace

QFont paperFont(int pixels, const QPaintDevice& paper) {
    static const QString family = QFontInfo(QFont()).family();
    QFont font(family);
    // Colour emoji are bitmaps, which Qt leaves out of a PDF, so there outline ones come first.
    const bool pdf = dynamic_cast<const QPdfWriter*>(&paper) != nullptr;
    font.setFamilies(pdf ? QStringList{family, "Noto Emoji", "Symbola"}
                         : QStringList{family, "Noto Color Emoji"});
    font.setPixelSize(pixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    // A word with a ligature in it cannot be searched for in a PDF. Any letter spacing turns ligatures off, and
    // unlike PreferNoShaping it leaves Arabic letters joined.
    if (pdf) font.setLetterSpacing(QFont::AbsoluteSpacing, 1.0 / 64);
    return font;
}

void paintFigure(QPainter& painter, const Figure& figure) {
    const QPalette palette = figure.background == Background::Dark ? darkPalette() : lightPalette();
    const QFont font = paperFont(typeSize, *painter.device());
    const double scale = figure.inReport ? 0.88 : magnification(figure.size);
    painter.save();
    if (figure.background != Background::Transparent) painter.fillRect(QRectF({}, figure.size), palette.base());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);

    QRectF room = QRectF({}, figure.size / scale).adjusted(padding, padding, -padding, -padding * 0.7);
    const QColor secondary = palette.color(QPalette::PlaceholderText);
    write(painter, room, Qt::TopEdge, qt(figure.chart.title), boldFont(font, 1.2),
          palette.color(QPalette::Text));
    write(painter, room, Qt::TopEdge, qt(figure.chart.caption), font, secondary);
    if (figure.inReport)
        write(painter, room, Qt::BottomEdge, qt(std::string(figure.chart.help)), font, secondary);

    Plot plot{.chart = figure.chart,
              .whole = {{}, room.size()},
              .font = font,
              .palette = palette,
              .medium = Medium::Paper};
    for (Axis* axis : {&plot.chart.x, &plot.chart.y}) axis->range = steadied(*axis, std::nullopt);
    plot.layOut();
    if (!labelsFit(plot)) {
        const ChartKey key(plot, {room.width(), room.height() * 0.42});
        key.paint(painter, room.bottomLeft() - QPointF(0, key.height()));
        plot.whole.setHeight(room.height() - key.height() - 5);
        plot.medium = Medium::PaperWithKey;
        plot.layOut();
    }
    painter.translate(room.topLeft());
    painter.setClipRect(plot.whole, Qt::IntersectClip);
    paintAxes(painter, plot);
    paintData(painter, plot);
    painter.restore();
}

} // namespace banditlab
