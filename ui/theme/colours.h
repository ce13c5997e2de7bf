#pragma once

#include <optional>

#include <QPalette>

namespace banditlab {

/// Besides the usual roles: PlaceholderText is all secondary text, Midlight grid lines, Mid the borders of
/// cards, Dark those of controls, AlternateBase a selection, and BrightText an error.
QPalette lightPalette();
QPalette darkPalette();
bool isDark(const QPalette& palette);

/// Colour-blind safe, and the same for a variant everywhere. None is a neutral slate.
QColor variantColour(std::optional<std::size_t> place, const QPalette& ground = {});
/// The same, strong enough for text.
QColor variantInk(std::optional<std::size_t> place, const QPalette& ground = {});

} // namespace banditlab
