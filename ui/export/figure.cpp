#include "ui/export/figure.h"

#include <algorithm>
#include <cmath>

#include <QFontInfo>
#include <QPainter>
#include <QPdfWriter>

#include "ui/charts/chart_key.h"
#include "ui/charts/plot.h"
#include "ui/theme/colours.h"
#include "ui/theme/fonts.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr int typeSize = 13;
constexpr double padding = 12;

// A slide is read from further away than a column is, so type grows with the figure, though more slowly: from
// 7 points at 8 cm wide to 14 on a slide.
double magnification(QSizeF size) {
    constexpr double growth = 0.04;
    constexpr QSizeF leastRoom(400, 260); // what is left to lay the figure out in, once it is magnified
    const double width = std::min(size.width(), size.height() * 16 / 9);
    return std::min(
        {growth * std::sqrt(width), size.width() / leastRoom.width(), size.height() / leastRoom.height()});
}

/// Writes at the top or the bottom of the room, and takes that space out of it.
void write(QPainter& painter, QRectF& room, Qt::Edge edge, const QString& text, const QFont& font,
           const QColor& ink) {
    if (text.isEmpty()) return;
    const QFontMetricsF metrics(font);
    constexpr double spacing = 3;
    const int mostLines = room.height() > 300 ? 3 : 2;
    const QStringList lines = wrapped(text, {}, font, room.width(), mostLines);
    const double height = static_cast<double>(lines.size()) * metrics.lineSpacing() + spacing;
    const double top = edge == Qt::TopEdge ? room.top() : room.bottom() - height + spacing;
    QPointF baseline(room.left(), top + metrics.ascent());
    painter.setFont(font);
    painter.setPen(ink);
    for (const QString& line : lines) {
        painter.drawText(baseline, line);
        baseline.ry() += metrics.lineSpacing();
    }
    if (edge == Qt::TopEdge)
        room.adjust(0, height, 0, 0);
    else
        room.adjust(0, 0, 0, -height - spacing);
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
    constexpr double scaleInReport = 0.88;
    const double scale = figure.inReport ? scaleInReport : magnification(figure.size);
    painter.save();
    if (figure.background != Background::Transparent) painter.fillRect(QRectF({}, figure.size), palette.base());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);

    QRectF room = QRectF({}, figure.size / scale).adjusted(padding, padding, -padding, -padding * 0.7);
    const QColor secondary = palette.color(QPalette::PlaceholderText);
    write(painter, room, Qt::TopEdge, qt(figure.chart.title), boldFont(font, 1.2),
          palette.color(QPalette::Text));
    write(painter, room, Qt::TopEdge, qt(figure.chart.caption), font, secondary);
    if (figure.inReport) write(painter, room, Qt::BottomEdge, qt(figure.chart.help), font, secondary);

    Plot plot{.chart = figure.chart,
              .whole = {{}, room.size()},
              .font = font,
              .palette = palette,
              .medium = Medium::Paper};
    for (Axis* axis : {&plot.chart.x, &plot.chart.y}) axis->range = steadied(*axis, std::nullopt);
    plot.layOut();
    if (!labelsFit(plot)) {
        constexpr double mostKeyShare = 0.42; // of the height
        const ChartKey key(plot, {room.width(), room.height() * mostKeyShare});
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
