#pragma once

#include "core/formats/json_node.h"
#include "core/sim/run_view.h"

namespace banditlab {

/// One run, under the keys that docs/command-line.md lists.
Json runJson(const RunView& view);

} // namespace banditlab
