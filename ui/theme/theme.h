#pragma once

namespace banditlab {

enum class Theme { System, Light, Dark };

/// The application's name, icon and font, and the theme that was last chosen.
void applyTheme();

Theme chosenTheme();
/// At once, and for next time.
void chooseTheme(Theme theme);

} // namespace banditlab
