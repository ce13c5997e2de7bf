#pragma once

#include "core/project/json_node.h"
#include "core/stats/findings.h"

namespace banditlab {

/// The figures of an analysis, under the keys that docs/command-line.md lists.
Json findingsJson(const Findings& findings);

} // namespace banditlab
