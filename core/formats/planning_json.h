#pragma once

#include "core/formats/json_node.h"
#include "core/study/comparison.h"
#include "core/study/plan.h"

// What a project keeps of the Compare and Plan pages. Branches go by their positions. The readers throw
// InputError.
namespace banditlab {

Comparison readComparison(const JsonNode& node, std::size_t branches);
PlanRequest readPlanRequest(const JsonNode& node);

Json writeComparison(const Comparison& comparison);
Json writePlanRequest(const PlanRequest& request);

} // namespace banditlab
