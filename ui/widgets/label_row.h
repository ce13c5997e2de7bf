#pragma once

#include <vector>

#include <QFontMetricsF>
#include <QString>

namespace banditlab {

struct RowLabel {
    double x = 0; ///< given, the place of its marker; returned, the text's left edge
    QString text;
};

/// Fits labels beside their markers on one line, `gap` away. Each takes the right side of its marker, or the
/// left if that has more room, and is shortened or emptied rather than pass another marker.
std::vector<RowLabel> fitInRow(std::vector<RowLabel> labels, double left, double right, double gap,
                               const QFontMetricsF& metrics);

} // namespace banditlab
