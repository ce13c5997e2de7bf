#include "core/formats/run_csv.h"

#include "core/tables/data_table.h"

namespace banditlab {

std::string runCsv(const std::string& scenario, std::int64_t run, const RunResult& result,
                   const std::vector<Member>& members) {
    using Value = DataTable::Value;
    const auto number = [](auto value) { return Value(static_cast<double>(value)); };
    const bool won = result.namedWinner();
    return csvLine({scenario, number(run), number(result.users), number(result.conversions), result.regret,
                    result.stop ? number(result.stop->users) : Value(),
                    won ? members[result.stop->leader].spec.name : Value(),
                    won ? number(result.leaderWasBest) : Value()});
}

} // namespace banditlab
