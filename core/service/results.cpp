#include "core/service/results.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/number_text.h"
#include "core/formats/findings_json.h"
#include "core/formats/run_json.h"
#include "core/report/analysis_notes.h"
#include "core/report/run_report.h"
#include "core/report/run_summary.h"
#include "core/report/verdict.h"

namespace banditlab {

Headline testHeadline(const TestState& state) {
    if (checkOdds(state.split).mismatch) return splitMismatch();
    const RunView& run = state.run;
    if (run.now.users() > 0 && state.data.cells.empty())
        return {fmt::format("No outcome counts yet: {} and {} are pending.",
                            counted(static_cast<double>(run.now.users()), "user"),
                            counted(static_cast<double>(state.allPendingConversions()), "conversion")),
                fmt::format("Each counts when its attribution window of {} closes.",
                            durationText(state.spec.attributionMinutes))};
    Headline headline = runHeadline(run);
    if (const VariantId leader = run.leader();
        run.stop && run.stop->namesWinner() && run.stop->leader != leader)
        headline.detail += fmt::format(" Since then, {} has taken the lead.", mention(run.nameOf(leader)));
    return headline;
}

Json resultsJson(const TestState& state) {
    const RunView& run = state.run;
    std::vector<std::size_t> retired;
    for (VariantId id = 0; id < run.readings.size(); ++id)
        if (run.now.reading.find(id) == nullptr) retired.push_back(id);
    Findings findings = examine(state.data, {.prior = state.spec.experiment.prior}, {}, retired);
    // It is polled, so no single look may name a winner.
    findings.priors = {};
    const SplitCheck split = checkOdds(state.split);
    findings.analysis.split = split;
    findings.analysis.winner =
        run.stop && run.stop->namesWinner() && !split.mismatch ? std::optional(run.stop->leader) : std::nullopt;
    if (findings.pooled) {
        findings.pooled->winner.reset();
        findings.pooled->split = split;
    }

    Json json{{"name", state.spec.name}, {"users", run.now.users()}};
    json.update(findingsJson(findings));
    json.erase("winner_by_prior");
    const Json watched = runJson(run);
    for (VariantId id = 0; id < run.readings.size(); ++id) {
        const Json& variant = watched["variants"][id];
        json["variants"][id].update(
            {{"pending", variant["pending"]},
             {"pending_conversions", state.pendingConversions[id]},
             {"allocation", state.allocation[id]},
             {"belief",
              {{"alpha", variant["alpha"]}, {"beta", variant["beta"]}, {"prob_best", variant["prob_best"]}}},
             {"retired", variant["removed"]}});
    }
    std::vector<std::string> allNotes = notes(findings, state.data);
    if (findings.analysis.leader != run.leader()) allNotes.insert(allNotes.begin(), countsAgainstBelief);
    const auto [title, detail] = testHeadline(state);
    json.update({{"stop", watched["stop"]},
                 {"alerts", watched["alerts"]},
                 {"verdict", title + " " + detail},
                 {"notes", allNotes}});
    return json;
}

Report testReport(const std::shared_ptr<const TestState>& state) {
    Report report = runEvidence({state, &state->run}, nullptr, {});
    report.subject = "Live test";
    report.verdict = testHeadline(*state);
    report.advice =
        state->run.stop
            ? ""
            : "The test is still running. A lead can come and go by luck, so wait for its stop rule.";
    // Its caption speaks of true rates.
    std::erase_if(report.charts, [](const Chart& chart) { return chart.name == "estimate"; });
    const ExperimentSpec& experiment = state->run.experiment;
    report.method = {{"Policy", describe(experiment.policy)},
                     {"Memory", describe(experiment.memory)},
                     {"Stop rule", describe(experiment.stop)},
                     {"Prior", betaText(experiment.prior)},
                     {"Attribution window", durationText(state->spec.attributionMinutes)}};
    return report;
}

} // namespace banditlab
