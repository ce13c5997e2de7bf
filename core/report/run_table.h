#pragma once

#include "core/sim/run_view.h"
#include "core/view/table.h"

namespace banditlab {

/// A row for each variant that has joined.
Table runTable(const std::shared_ptr<const RunView>& view);

} // namespace banditlab
