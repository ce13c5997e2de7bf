#pragma once

#include "core/formats/json_node.h"
#include "core/study/plan.h"
#include "core/study/study.h"
#include "core/study/sweep.h"

// Studies and plans for other programs, under the keys that docs/command-line.md lists.
namespace banditlab {

Json meanJson(const RunningMean& figure);
Json studyJson(const Study& study, const std::vector<std::string>& names);
Json planJson(const Plan& plan);
Json sweepJson(const Sweep& sweep);

} // namespace banditlab
