#include "core/formats/findings_json.h"

#include <nlohmann/json.hpp>

#include "core/numeric/interval.h"

namespace banditlab {
namespace {

Json toJson(Interval interval) {
    return {interval.low, interval.high};
}

Json nameOf(const Analysis& analysis, std::optional<std::size_t> variant) {
    return variant ? Json(analysis.variants[*variant].name) : Json();
}

Json totalsJson(const std::string& name, const Totals& totals, const Metric& metric) {
    return {{"name", name},
            {"visitors", jsonNumber(totals.users)},
            {metric.kind == MetricKind::Rate ? "conversions" : "total", jsonNumber(totals.sum)}};
}

Json toJson(const Analysis& analysis, const char* method) {
    Json json{{"method", method}};
    for (const VariantFigures& variant : analysis.variants) {
        Json& item = json["variants"].emplace_back(totalsJson(variant.name, variant.totals, analysis.metric));
        if (const auto* beta = std::get_if<Beta>(&variant.posterior))
            item.update({{"alpha", beta->alpha}, {"beta", beta->beta}});
        item.update(
            {{"mean", meanOf(variant.posterior)},
             {"interval", toJson(variant.interval)},
             {"prob_best", variant.amongAll.probBest},
             {"expected_loss", variant.amongAll.expectedLoss},
             {"judged", variant.eligibility == Eligibility::Judged},
             {"judged_prob_best", variant.amongJudged ? Json(variant.amongJudged->probBest) : Json()},
             {"judged_expected_loss", variant.amongJudged ? Json(variant.amongJudged->expectedLoss) : Json()},
             {"prob_beats_control", variant.probBeatsControl ? Json(*variant.probBeatsControl) : Json()},
             {"lift_median", variant.lift ? Json(variant.lift->median) : Json()},
             {"lift_interval", variant.lift ? toJson(variant.lift->interval) : Json()},
             {"p_value", variant.pValue ? Json(*variant.pValue) : Json()}});
    }
    json.update({{"control", nameOf(analysis, analysis.control)},
                 {"leader", nameOf(analysis, analysis.leader)},
                 {"winner", nameOf(analysis, analysis.winner)},
                 {"value_remaining", analysis.valueRemainingAmongAll},
                 {"p_value", analysis.pValue},
                 {"split", {{"mismatch", analysis.split.mismatch}, {"p_value", analysis.split.pValue}}}});
    return json;
}

Json toJson(const Adjustment& adjustment) {
    Json json{{"late_conversions", nullptr}, {"noisy_periods", nullptr}};
    if (const auto& late = adjustment.late)
        json["late_conversions"] = {{"lag", late->lag}, {"evident", late->evident}, {"weight", late->weight}};
    if (const auto& noise = adjustment.noise)
        json["noisy_periods"] = {{"dispersion", noise->dispersion},
                                 {"freedom", jsonNumber(noise->freedom)},
                                 {"weight", noise->weight}};
    return json;
}

} // namespace

Json findingsJson(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    Json json = toJson(analysis, findings.pooled ? "within_periods" : "pooled");
    if (findings.pooled) json["pooled"] = toJson(*findings.pooled, "pooled");
    json["widening"] = toJson(findings.adjustment);
    json["winner_by_prior"] = {{"uniform", nameOf(analysis, findings.priors.uniform)},
                               {"jeffreys", nameOf(analysis, findings.priors.jeffreys)},
                               {"weak", nameOf(analysis, findings.priors.weak)}};
    json["segments"] = Json::array();
    for (const SegmentResult& segment : findings.segments) {
        Json variants = Json::array();
        for (std::size_t i = 0; i < segment.totals.size(); ++i)
            if (segment.totals[i].users > 0)
                variants.push_back(totalsJson(analysis.variants[i].name, segment.totals[i], analysis.metric));
        json["segments"].push_back({{"name", segment.name},
                                    {"leader", nameOf(analysis, segment.leader)},
                                    {"prob_best", segment.leader ? Json(segment.probBest) : Json()},
                                    {"reverses_leader", segment.reversesLeader},
                                    {"variants", variants}});
    }
    return json;
}

} // namespace banditlab
