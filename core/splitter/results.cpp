#include "core/splitter/results.h"

#include <nlohmann/json.hpp>

#include "core/project/findings_json.h"
#include "core/project/run_json.h"
#include "core/report/analysis_report.h"
#include "core/report/run_report.h"

namespace banditlab {

SplitCheck checkSplit(const journal::Split& split) {
    // The chi-square test cries wolf on counts that are expected to be tiny, so those are taken together.
    constexpr double fewestExpected = 10;
    std::vector<Counts> actual(1);
    std::vector<double> expected(1);
    for (std::size_t i = 0; i < split.expected.size(); ++i) {
        const bool alone = split.expected[i] >= fewestExpected;
        (alone ? actual.emplace_back() : actual.front()).visitors += split.actual[i];
        (alone ? expected.emplace_back() : expected.front()) += split.expected[i];
    }
    if (expected.size() == 1) return {};
    if (expected.front() < fewestExpected && actual.front().visitors < 3 * fewestExpected)
        actual.front().visitors = expected.front() = 0;
    return checkSplit(actual, expected);
}

Headline testHeadline(const TestState& state) {
    if (checkSplit(state.split).mismatch)
        return {"No verdict: the traffic was not split as planned.",
                "Look for a fault in assignment or logging before trusting these figures."};
    if (state.run.now.users() == 0)
        return {"No users yet.", "They appear here as the server is asked for their variants."};
    return runHeadline(state.run);
}

Json resultsJson(const TestState& state) {
    const RunView& run = state.run;
    Findings findings = examine(state.data, {.prior = state.spec.scenario.settings.prior});
    // It is polled, so no single look may name a winner.
    findings.priors = {};
    const SplitCheck split = checkSplit(state.split);
    findings.analysis.split = split;
    findings.analysis.winner =
        run.stop && run.stop->namesWinner() && !split.mismatch ? std::optional(run.stop->leader) : std::nullopt;
    if (findings.pooled)
        std::tie(findings.pooled->winner, findings.pooled->split) = std::pair(std::nullopt, split);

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
    const auto [title, detail] = testHeadline(state);
    json.update({{"stop", watched["stop"]},
                 {"alerts", watched["alerts"]},
                 {"verdict", title + " " + detail},
                 {"notes", notes(findings, state.data)}});
    return json;
}

Report testReport(const std::shared_ptr<const TestState>& state) {
    Report report = runReport({state, &state->run}, nullptr, {.hideTrueRates = true});
    report.subject = "Live test";
    report.verdict = testHeadline(*state);
    report.advice =
        state->run.stop
            ? ""
            : "The test is still running. A lead can come and go by luck, so wait for its stop rule.";
    std::erase_if(report.charts, [](const Chart& chart) {
        return chart.name == "estimate";
    }); // its caption speaks of true rates
    const Settings& settings = state->spec.scenario.settings;
    report.method = {{"Policy", describe(settings.policy)},
                     {"Memory", describe(settings.memory)},
                     {"Stop rule", describe(settings.stop)},
                     {"Prior", betaText(settings.prior)},
                     {"Attribution window", durationText(state->spec.attributionMinutes)}};
    return report;
}

} // namespace banditlab
