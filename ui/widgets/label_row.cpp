#include "ui/widgets/label_row.h"

namespace banditlab {

std::vector<RowLabel> fitInRow(std::vector<RowLabel> labels, double left, double right, double gap,
                               const QFontMetricsF& metrics) {
    for (std::size_t i = 0; i < labels.size(); ++i) {
        auto& [x, text] = labels[i];
        const double marker = x;
        const double after = (i + 1 < labels.size() ? labels[i + 1].x - gap : right) - (marker + gap);
        const double before = marker - gap - left;
        const bool flip = before > after && metrics.horizontalAdvance(text) > after;
        const double room = flip ? before : after;
        const bool legible =
            room > 3.5 * metrics.height() || (room > 0 && metrics.horizontalAdvance(text) <= room);
        text = legible ? metrics.elidedText(text, Qt::ElideRight, room) : QString();
        const double width = metrics.horizontalAdvance(text);
        x = flip ? marker - gap - width : marker + gap;
        left = marker + gap + (flip ? 0 : width + metrics.height());
    }
    return labels;
}

} // namespace banditlab
