#pragma once

#include "core/analysis/findings.h"
#include "core/formats/json_node.h"

namespace banditlab {

/// The figures of an analysis, under the keys that docs/command-line.md lists.
Json findingsJson(const Findings& findings);

} // namespace banditlab
