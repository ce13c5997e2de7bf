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

/// The length of the longest start that the name has in common with another.
qsizetype sharedStart(const QString& name, const QStringList& others) {
    qsizetype shared = 0;
    for (const QString& other : others)
        if (other != name)
            shared = std::max<qsizetype>(shared, std::ranges::mismatch(name, other).in1 - name.begin());
    return shared;
}

} // namespace

QString shortened(const QString& name, const QStringList& others, const QFontMetricsF& metrics, double width) {
    if (metrics.horizontalAdvance(name) <= width) return name;
    // A cut in the middle will do if it comes well after the first difference.
    constexpr qsizetype keptAfterDifference = 6;
    const qsizetype shared = sharedStart(name, others);
    if (metrics.horizontalAdvance(name.left(shared + keptAfterDifference)) < width / 2)
        return metrics.elidedText(name, Qt::ElideMiddle, width);

    // It goes on from the start of the word that differs, or from a little before the difference.
    constexpr qsizetype keptBeforeDifference = 4;
    const qsizetype wordStart = name.lastIndexOf(' ', std::max<qsizetype>(shared - 1, 0)) + 1;
    qsizetype from = std::max(wordStart, shared - keptBeforeDifference);
    if (from > 0 && name[from].isLowSurrogate()) --from;
    if (from == 0) return metrics.elidedText(name, Qt::ElideRight, width);
    // The part that differs gets most of the width, and a larger share of a narrow one.
    constexpr double leastShare = 0.62;
    constexpr double mostShare = 0.85;
    const double wantedWidth = 6 * metrics.height();
    const double restWidth = std::max(width * leastShare, std::min(width * mostShare, wantedWidth));
    const QString rest = metrics.elidedText(name.mid(from), Qt::ElideRight, restWidth);
    const QString start =
        metrics.elidedText(name.left(from), Qt::ElideRight, width - metrics.horizontalAdvance(rest));
    return (start.isEmpty() ? "…" : start) + rest;
}

QStringList wrapped(const QString& name, const QStringList& others, const QFont& font, double width,
                    int mostLines) {
    const QFontMetricsF metrics(font);
    if (mostLines <= 1) return {shortened(name, others, metrics, width)};
    // Lines that break between words are not full, so the room is found by trial, from full lines to half full.
    for (int tenths = 10; tenths >= 5; --tenths) {
        QStringList lines =
            linesOf(shortened(name, others, metrics, width * mostLines * tenths / 10), font, width);
        if (lines.size() <= mostLines) return lines;
    }
    return {shortened(name, others, metrics, width)};
}

qsizetype titleBreak(const QString& title) {
    return title.lastIndexOf(' ', title.size() * 2 / 3 + 1);
}

} // namespace banditlab
