#pragma once

#include <functional>

#include "core/learn/lesson.h"

// A lesson's figures, from the engine.
namespace banditlab {

using FigureValues = std::map<std::string, double>;

/// In the order in which the steps need them; `soFar` hears after each. Throws InputError for a path that leads
/// to no number.
FigureValues computeFigures(
    const Lesson& lesson, const Progress& progress = {},
    const std::function<void(const FigureValues&)>& soFar = [](const FigureValues&) {});

std::string figureText(const LessonFigure& figure, double value);

/// A sentence for each claim that the values do not bear out.
std::vector<std::string> falseClaims(const Lesson& lesson, const FigureValues& values);

} // namespace banditlab
