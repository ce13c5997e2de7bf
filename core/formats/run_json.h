#pragma once

#include "core/formats/json_node.h"
#include "core/sim/watched_run.h"

namespace banditlab {

/// One run, under the keys that docs/command-line.md lists.
Json runJson(const RunView& view);

} // namespace banditlab
