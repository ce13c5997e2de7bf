#pragma once

#include "core/formats/json_node.h"
#include "core/sim/scenario.h"

// The scenario format, as docs/scenarios.md describes it.
namespace banditlab {

/// Throws InputError unless the node's "format" is one that this version reads.
void requireKnownFormat(const JsonNode& node);

/// An event, less its time. `live` holds the variants at that time, in the order in which they joined.
Change readChange(const JsonNode& node, const std::vector<std::string>& live);
Json writeChange(const Change& change);

/// The result is validated. Throws InputError with the path of the first fault.
Scenario readScenario(const JsonNode& node);

/// Leaves out what has its default value.
Json writeScenario(const Scenario& scenario);

} // namespace banditlab
