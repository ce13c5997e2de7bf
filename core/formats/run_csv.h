#pragma once

#include <string>
#include <string_view>

#include "core/sim/run_block.h"

// Each run of a study as a line of CSV.
namespace banditlab {

inline constexpr std::string_view runCsvHeader =
    "scenario,run,users,conversions,expected_regret,stopped_at,winner,picked_best\n";

/// One line. Names stay text in a spreadsheet.
std::string runCsv(const std::string& scenario, std::int64_t run, const RunResult& result,
                   const std::vector<Member>& members);

} // namespace banditlab
