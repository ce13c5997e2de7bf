#pragma once

#include "core/project/json_node.h"
#include "core/study/plan.h"
#include "core/study/study.h"
#include "core/study/sweep.h"

// Studies and plans for other programs, under the keys that docs/command-line.md lists.
namespace banditlab {

Json meanJson(const RunningMean& figure);
Json studyJson(const Study& study, const std::vector<std::string>& names);
Json planJson(const Plan& plan);
Json sweepJson(const Sweep& sweep);

inline constexpr std::string_view runCsvHeader =
    "scenario,run,users,conversions,expected_regret,stopped_at,winner,picked_best\n";

/// One line. Names stay text in a spreadsheet.
std::string runCsv(const std::string& scenario, std::int64_t run, const RunResult& result,
                   const std::vector<Member>& members);

} // namespace banditlab
