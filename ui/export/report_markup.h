#pragma once

#include <functional>

#include <QString>

#include "core/view/report.h"
#include "ui/export/figure.h"

namespace banditlab {

/// The width of a report's text and figures, in pixels of 1/96 inch.
inline constexpr int reportWidth = 660;

/// A whole HTML page, in the subset that Qt can lay out too. `place` gives the markup that stands for a figure.
QString reportMarkup(const Report& report, const QString& source, const QString& moreStyle,
                     const std::function<QString(const Figure&)>& place);

} // namespace banditlab
