#include "core/report/study_report.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/number_text.h"

namespace banditlab {
namespace {

std::string withError(const std::string& mean, const RunningMean& figure, double scale, int decimals) {
    if (!(figure.standardError() > 0)) return mean;
    const double error = scale * figure.standardError();
    return fmt::format("{} ± {}", mean,
                       error < std::pow(10.0, -decimals) ? plain(error, 1) : grouped(error, decimals));
}

std::string amount(const RunningMean& figure, int decimals) {
    return withError(grouped(figure.mean(), decimals), figure, 1, decimals);
}

std::string share(const RunningMean& figure) {
    return withError(percent(figure.mean()), figure, 100, 1);
}

} // namespace

std::string studyCaption(const Study& study) {
    const std::int64_t runs = study.figures.front().regret.count();
    std::string caption = runs == 1 ? "One run, which proves little."
                                    : fmt::format("Means of {} runs, ± one standard error of the mean.",
                                                  grouped(static_cast<double>(runs)));
    if (!study.differences.empty())
        caption +=
            "\nDifferences are from the first scenario, on the same users, with the leader shipped after a "
            "stop.";
    return caption;
}

Table studyTable(const Study& study, const std::vector<std::string>& names) {
    std::vector<Table::Row> rows;
    std::map<std::string, std::size_t> rowOf;
    const auto put = [&](const std::string& title, std::size_t scenario, std::string text) {
        const auto [found, fresh] = rowOf.try_emplace(title, rows.size());
        if (fresh) rows.push_back({std::vector<std::string>(names.size() + 1, "–")});
        rows[found->second].cells.front() = title;
        rows[found->second].cells[scenario + 1] = std::move(text);
    };
    Table table{{{""}}};
    for (std::size_t i = 0; const StudyFigures& figures : study.figures) {
        table.columns.push_back({names[i]});
        put("Users served", i, amount(figures.users, 0));
        put("Runs that stopped", i, share(figures.stopped));
        put("Conversions", i, amount(figures.conversions, 1));
        put("Conversions given up", i, amount(figures.regret, 1));
        for (const auto& [name, figure] : figures.shares) put("Share of " + name, i, share(figure));
        ++i;
    }
    for (std::size_t i = 1; const StudyDifference& difference : study.differences) {
        put("Difference in conversions", i, amount(difference.conversions, 1));
        put("Difference in given up", i++, amount(difference.regret, 1));
    }
    table.rowCount = rows.size();
    table.row = [rows = std::move(rows)](std::size_t index) { return rows[index]; };
    return table;
}

} // namespace banditlab
