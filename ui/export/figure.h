#pragma once

#include <array>

#include <QFont>
#include <QSizeF>

#include "core/view/chart.h"

class QPainter;

namespace banditlab {

/// Figures and reports are laid out in CSS pixels.
inline constexpr int pixelsPerInch = 96;

enum class Background { Light, Dark, Transparent };
inline constexpr auto backgroundKeys = std::to_array<std::string_view>({"light", "dark", "transparent"});

/// A chart made to stand alone: with its title, and with a key if its names do not fit on it.
struct Figure {
    Chart chart;
    QSizeF size; ///< in pixels of 1/96 inch
    Background background = Background::Light;
    bool inReport = false; ///< its help then stands under it, and its type matches the text's
};

/// Lays it out afresh, with type that suits its size, and fills (0, 0) to its size.
void paintFigure(QPainter& painter, const Figure& figure);

/// Text in this font keeps its proportions at any scale.
QFont paperFont(int pixels, const QPaintDevice& paper);

} // namespace banditlab
