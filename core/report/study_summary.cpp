#include "core/report/study_summary.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/glossary.h"

namespace banditlab {
namespace {

// Enough decimals for the first digit of the interval.
int decimalsFor(double standardError, int fewest, int most) {
    return standardError > 0
               ? std::clamp(static_cast<int>(std::ceil(-std::log10(z95 * standardError))), fewest, most)
               : std::min(1, most);
}

std::string plusMinus(double standardError, int decimals) {
    return standardError > 0
               ? " ± " + grouped(std::max(z95 * standardError, std::pow(10.0, -decimals)), decimals)
               : "";
}

std::string signedText(const RunningMean& figure) {
    return (figure.mean() > 0 ? "+" : "") + meanText(figure);
}

std::string reductionText(const std::optional<Estimate>& reduction) {
    if (!reduction) return "–";
    const int decimals = decimalsFor(100 * reduction->standardError, 0, 2);
    return grouped(100 * reduction->mean, decimals) + "%" + plusMinus(100 * reduction->standardError, decimals);
}

std::string decisionText(const StudyFigures& figures) {
    if (figures.usersToDecide.count() == 0) return "–";
    return fmt::format("{} ({})", counted(figures.daysToDecide.mean(), "day"),
                       counted(std::round(figures.usersToDecide.mean()), "user"));
}

std::string ratesNote(const Study& study) {
    return study.sameRates
               ? ""
               : " The scenarios start with different true rates, which explains some or all of the gap.";
}

} // namespace

std::string meanText(const RunningMean& figure) {
    const int decimals = figure.mean() == std::round(figure.mean()) && !(figure.standardError() > 0)
                             ? 0
                             : decimalsFor(figure.standardError(), 0, 3);
    return grouped(figure.mean(), decimals) + plusMinus(figure.standardError(), decimals);
}

std::string shareText(const RunningMean& figure) {
    const int decimals = decimalsFor(100 * figure.standardError(), 0, 3);
    return percent(figure.mean(), decimals) + plusMinus(100 * figure.standardError(), decimals);
}

std::string contenderName(const Contender& contender, const std::string& branch) {
    std::vector<std::string> parts;
    if (contender.branch || contender.changes.empty()) parts.push_back(branch);
    for (const Change& change : contender.changes) parts.push_back(describe(change));
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string studyCaption(const Study& study) {
    std::string caption = study.runs() == 1 ? "One run, which proves little."
                                            : fmt::format("Means of {} runs, ± the 95% interval of the mean.",
                                                          grouped(static_cast<double>(study.runs())));
    if (!study.differences.empty())
        caption +=
            "\nThe last rows compare with the first scenario, on the same users. Unlike those above, they go "
            "on after a stop, with the leader shipped.";
    return caption + ratesNote(study);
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
        put("Users served", i, meanText(figures.users));
        put("Conversions", i, meanText(figures.conversions));
        put("Conversions given up", i, meanText(figures.regret));
        if (study.runs() > 1) put("  spread between runs (SD)", i, grouped(figures.regret.deviation(), 1));
        put("Efficiency", i, shareText(figures.efficiency));
        for (const auto& [name, figure] : figures.shares) put("Share of " + name, i, shareText(figure));
        if (figures.stopped.mean() > 0) {
            put("Stopped", i, shareText(figures.stopped));
            put("Picked the best", i, shareText(figures.pickedBest));
            put("Picked wrongly", i, shareText(figures.pickedWrong));
            put("Time to a winner", i, decisionText(figures));
        }
        ++i;
    }
    if (!study.differences.empty()) rows.push_back({std::vector<std::string>(names.size() + 1)});
    for (std::size_t i = 1; const StudyDifference& difference : study.differences) {
        put("Extra conversions", i, signedText(difference.conversions));
        put("Regret reduction", i, reductionText(study.regretReduction(i)));
        put("Runs that converted more", i++, shareText(difference.wins));
    }
    return withRows(table, std::move(rows));
}

Headline comparisonHeadline(const Study& study, const std::vector<std::string>& names) {
    const std::string runs = counted(static_cast<double>(study.runs()), "run");
    if (study.differences.empty())
        return {fmt::format("{} gives up {} conversions, on average.", names.front(),
                            plain(study.compared.front().regret.mean(), 3)),
                fmt::format("From {}. Add another scenario to compare it with.", runs)};
    const auto best = std::ranges::min_element(
        study.differences, {}, [](const StudyDifference& difference) { return difference.regret.mean(); });
    const std::string& name = names[best - study.differences.begin() + 1];
    const double gain = -best->regret.mean();
    if (!(std::abs(gain) > z95 * best->regret.standardError()))
        return {fmt::format("No clear difference between {} and {}.", name, names.front()),
                fmt::format("From {} of each, on the same users.", runs) + ratesNote(study)};
    return {fmt::format("{} gives up {} {} conversions than {}{}.", name, plain(std::abs(gain), 3),
                        gain > 0 ? "fewer" : "more", names.front(),
                        study.sameRates ? "" : ", but on other true rates"),
            fmt::format("That is the average. On the same users, it converted more in {} of {}.",
                        percent(best->wins.mean(), 0), runs) +
                ratesNote(study)};
}

Table comparisonTable(const Study& study, const std::vector<std::string>& names,
                      const std::vector<std::optional<RunningMean>>& audits) {
    Table table{{{"Scenario"},
                 {"Conversions", glossary::meanOfRuns},
                 {"Given up", glossary::regret},
                 technicalColumn("Efficiency", glossary::efficiency),
                 {"Extra conversions", glossary::pairedGain},
                 {"Regret reduction", glossary::pairedGain},
                 {"Runs won", glossary::runsWon}}};
    const bool stops = std::ranges::any_of(
        study.compared, [](const StudyFigures& figures) { return figures.stopped.mean() > 0; });
    if (stops)
        table.columns.insert(table.columns.end(), {technicalColumn("Stopped", glossary::stopped),
                                                   technicalColumn("Picked best", glossary::pickedBest),
                                                   technicalColumn("Picked wrong", glossary::pickedWrong),
                                                   technicalColumn("Days to decide", glossary::timeToDecide),
                                                   technicalColumn("False winners", glossary::falseWinners)});
    std::vector<Table::Row> rows;
    for (std::size_t i = 0; const StudyFigures& figures : study.compared) {
        rows.push_back({.cells = {names[i], meanText(figures.conversions), meanText(figures.regret),
                                  percent(figures.efficiency.mean(), 2)},
                        .colour = i});
        std::vector<std::string>& cells = rows.back().cells;
        if (i == 0)
            cells.insert(cells.end(), 3, "–");
        else
            cells.insert(cells.end(), {signedText(study.differences[i - 1].conversions),
                                       reductionText(study.regretReduction(i)),
                                       percent(study.differences[i - 1].wins.mean(), 0)});
        if (stops)
            cells.insert(cells.end(),
                         {percent(figures.stopped.mean(), 0), percent(figures.pickedBest.mean(), 0),
                          percent(figures.pickedWrong.mean(), 0),
                          figures.daysToDecide.count() > 0 ? plain(figures.daysToDecide.mean(), 2) : "–",
                          i < audits.size() && audits[i] ? percent(audits[i]->mean(), 0) : "–"});
        ++i;
    }
    return withRows(table, std::move(rows));
}

} // namespace banditlab
