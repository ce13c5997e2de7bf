#pragma once

namespace banditlab {

class ProjectEditor;
class NoticeBar;

/// Shows its refusals and hints, and a run's failure, until the user moves on.
void showNoticesOf(ProjectEditor& editor, NoticeBar& notices);

} // namespace banditlab
