#pragma once

namespace banditlab {

class Editor;
class NoticeBar;

/// Shows its refusals and hints, and a run's failure, until the user moves on.
void showNoticesOf(Editor& editor, NoticeBar& notices);

} // namespace banditlab
