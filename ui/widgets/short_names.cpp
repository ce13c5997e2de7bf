#include "ui/widgets/short_names.h"

#include <algorithm>

#include <QTextLayout>

namespace banditlab {
namespace {

QStringList linesOf(const QString& text, const QFont& font, double width) {
    QTextLayout layout(text, font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        lines << text.mid(line.textStart(), line.textLength()).trimmed();
    }
    layout.endLayout();
    return lines;
}

} // namespace

QString shortened(const QString& name, const QStringList& others, const QFontMetricsF& metrics, double width) {
    if (metrics.horizontalAdvance(name) <= width) return name;
    qsizetype shared = 0;
    for (const QString& other : others)
        if (other != name)
            shared = std::max<qsizetype>(shared, std::ranges::mismatch(name, other).in1 - name.begin());
    if (metrics.horizontalAdvance(name.left(shared + 6)) < width / 2)
        return metrics.elidedText(name, Qt::ElideMiddle, width);

    // It goes on from the start of the word that differs, or from a little before the difference.
    qsizetype from = std::max(name.lastIndexOf(' ', std::max<qsizetype>(shared - 1, 0)) + 1, shared - 4);
    if (from > 0 && name[from].isLowSurrogate()) --from;
    if (from == 0) return metrics.elidedText(name, Qt::ElideRight, width);
    const QString rest = metrics.elidedText(
        name.mid(from), Qt::ElideRight, std::max(width * 0.62, std::min(width * 0.85, 6 * metrics.height())));
    const QString start =
        metrics.elidedText(name.left(from), Qt::ElideRight, width - metrics.horizontalAdvance(rest));
    return (start.isEmpty() ? "…" : start) + rest;
}

QStringList wrapped(const QString& name, const QStringList& others, const QFont& font, double width,
                    int mostLines) {
    const QFontMetricsF metrics(font);
    // Lines that break between words are not full, so the room is found by trial.
    for (int tenths = 10; tenths > 4 && mostLines > 1; --tenths) {
        QStringList lines =
            linesOf(shortened(name, others, metrics, width * mostLines * tenths / 10), font, width);
        if (lines.size() <= mostLines) return lines;
    }
    return {shortened(name, others, metrics, width)};
}

} // namespace banditlab
