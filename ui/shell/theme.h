#pragma once

class QApplication;

namespace banditlab {

/// The application's name, icon, palette and style sheet.
void applyTheme(QApplication& application);

} // namespace banditlab
