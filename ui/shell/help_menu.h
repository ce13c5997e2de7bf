#pragma once

class QMenu;

namespace banditlab {

/// The glossary, the keys, and About.
void fillHelpMenu(QMenu* menu);

} // namespace banditlab
