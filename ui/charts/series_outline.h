#pragma once

#include <QPolygonF>

#include "ui/charts/plot.h"

namespace banditlab {

/// One edge of a series in pixels, cut to the axes: where it is above or below them, it runs along their edge.
/// It is cut here, and not by the painter, because SVG output ignores clipping.
QPolygonF outline(const Plot& plot, const Series& series, double Point::* height);

/// The stretches of an outline that are really inside the axes.
QList<QPolygonF> visibleParts(const Plot& plot, const QPolygonF& outline);

} // namespace banditlab
