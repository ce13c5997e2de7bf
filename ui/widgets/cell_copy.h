#pragma once

class QTableView;

namespace banditlab {

/// Gives the table a menu, and Ctrl+C, that copy it as cells for a spreadsheet: the selection if there is one,
/// else all of it with its header.
void makeCopyable(QTableView* table);

} // namespace banditlab
