#include "ui/widgets/label_row.h"

namespace banditlab {

std::vector<RowLabel> fitInRow(std::vector<RowLabel> labels, double left, double right, double gap,
                               const QFontMetricsF& metrics) {
    const double leastRoomToShorten = 3.5 * metrics.height(); // in less, too little would be left to read
    for (std::size_t i = 0; i < labels.size(); ++i) {
        auto& [x, text] = labels[i];
        const double marker = x;
        const double limit = i + 1 < labels.size() ? labels[i + 1].x - gap : right;
        const double roomOnRight = limit - (marker + gap);
        const double roomOnLeft = marker - gap - left;
        const double fullWidth = metrics.horizontalAdvance(text);
        const bool goesLeft = roomOnLeft > roomOnRight && fullWidth > roomOnRight;
        const double room = goesLeft ? roomOnLeft : roomOnRight;
        const bool legible = room > leastRoomToShorten || (room > 0 && fullWidth <= room);
        text = legible ? metrics.elidedText(text, Qt::ElideRight, room) : QString();
        const double width = metrics.horizontalAdvance(text);
        x = goesLeft ? marker - gap - width : marker + gap;
        left = marker + gap + (goesLeft ? 0 : width + metrics.height());
    }
    return labels;
}

} // namespace banditlab
