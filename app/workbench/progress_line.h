#pragma once

#include "core/base/progress.h"

namespace banditlab {

/// On a terminal, one line of standard error that shows how far a long job has come, and is wiped at its end.
Progress progressLine();

} // namespace banditlab
