#include "core/service/test_spec.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/bandit/experiment_validator.h"
#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/base/require.h"
#include "core/formats/experiment_json.h"
#include "core/formats/scenario_json.h"
#include "core/formats/scenario_words.h"
#include "core/report/descriptions.h"
#include "core/view/sentences.h"

namespace banditlab {
namespace {

constexpr double minutesInDay = 24 * 60;
constexpr double millisecondsInMinute = 60'000;
constexpr double leastAttributionMinutes = 0.001;
constexpr double mostAttributionMinutes = 90 * minutesInDay;
constexpr double mostRetentionDays = 3'650;

/// These only size a simulation, or describe a test, so what is copied from either may keep them.
const JsonNode::Words ignoredKeys{"seed", "run", "users", "users_per_hour", "weekday_traffic", "stopped"};

VariantSpec readRealVariant(const JsonNode& variant) {
    if (variant.isText()) return {variant.text()};
    if (const auto rate = variant.find("rate")) rate->refuse("a real test has no true rates; leave this out");
    variant.allowOnly({"name", "prior", "evidence", "retired"});
    if (const auto retired = variant.find("retired"); retired && retired->flag())
        retired->refuse("leave this variant out instead");
    return readVariantSpec(variant);
}

void requireTestName(const JsonNode& name) {
    const std::string text = name.text();
    const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.'; };
    constexpr std::size_t longest = 64;
    if (text.empty() || text.size() > longest || text.starts_with('.') || !std::ranges::all_of(text, plain))
        name.refuse("a test's name is 1 to 64 letters, digits, dashes, underscores and points, with no spaces");
}

/// A leader picked by luck alone meets a threshold at or beyond this at the first check.
double meaninglessAt(StopCondition condition) {
    return condition == StopCondition::ExpectedLoss ? 0.1 : 0.5;
}

void requireMeaningful(StopCondition condition, double threshold, const Policy& policy) {
    const std::string place = fmt::format("stop.{}", keyOf(condition));
    const bool above = stopsAtOrAbove(condition);
    if (above ? threshold <= meaninglessAt(condition) : threshold >= meaninglessAt(condition))
        throw InputError(place,
                         fmt::format("{} would name a winner by luck alone; it must be {} {}", plain(threshold),
                                     above ? "above" : "below", meaninglessAt(condition)));
    if (condition == StopCondition::TrafficShare && std::holds_alternative<FixedSplit>(policy.rule))
        throw InputError(place,
                         "under a fixed split, a variant's share of traffic says nothing about its rate");
}

} // namespace

void requireFitForRealUsers(const TestSpec& spec) {
    const ExperimentSpec& experiment = spec.experiment;
    for (const auto& [condition, threshold] : experiment.stop.thresholds)
        if (condition != StopCondition::Days) requireMeaningful(condition, threshold, experiment.policy);
    const auto* memory = std::get_if<TimeWindow>(&experiment.memory);
    if (memory != nullptr && !spec.reportsFailures && memory->days * minutesInDay <= spec.attributionMinutes)
        throw InputError(
            "memory.days",
            fmt::format("the memory must be longer than the attribution window of {}, or each outcome is "
                        "forgotten before it counts",
                        durationText(spec.attributionMinutes)));
}

TestSpec TestSpec::rehearsedIn(const Scenario& scenario, UserCount user) {
    TestSpec spec{.experiment = experimentAt(scenario, user)};
    if (auto* split = std::get_if<FixedSplit>(&spec.experiment.policy.rule))
        for (const Member& member : membersOf(scenario))
            if (!member.liveAt(user)) split->weights.erase(member.spec.name);
    const auto feedback = settingAt<Feedback>(scenario, user);
    // Five mean delays take in all but 1% of the outcomes.
    const double delay = feedback.delayMinutes * (feedback.delay == Feedback::Delay::Fixed ? 1 : 5);
    spec.attributionMinutes = std::max(spec.attributionMinutes, delay);
    return spec;
}

std::chrono::milliseconds TestSpec::window() const {
    return std::chrono::milliseconds(std::llround(attributionMinutes * millisecondsInMinute));
}

std::chrono::milliseconds TestSpec::retention() const {
    return std::chrono::milliseconds(std::llround(retentionDays * minutesInDay * millisecondsInMinute));
}

TestSpec readTestSpec(const JsonNode& node) {
    JsonNode::Words keys{"name",
                         "variants",
                         "attribution_minutes",
                         "reports_failures",
                         "retention_days",
                         "format",
                         "prior",
                         "policy",
                         "memory",
                         "stop"};
    keys.insert(keys.end(), ignoredKeys.begin(), ignoredKeys.end());
    node.allowOnly(keys);
    requireTestName(node["name"]);
    if (node.find("format")) requireKnownFormat(node);

    const std::vector<JsonNode> items = node["variants"].items();
    if (items.size() < 2) node["variants"].refuse("a test needs at least two variants");
    std::vector<VariantSpec> variants;
    std::ranges::transform(items, std::back_inserter(variants), readRealVariant);
    TestSpec spec{node["name"].text(), readExperiment(node, std::move(variants))};
    validate(spec.experiment, {});

    node.read("attribution_minutes", spec.attributionMinutes);
    node.read("reports_failures", spec.reportsFailures);
    node.read("retention_days", spec.retentionDays);
    requireRange("attribution_minutes", spec.attributionMinutes, leastAttributionMinutes,
                 mostAttributionMinutes);
    requireRange("retention_days", spec.retentionDays, spec.attributionMinutes / minutesInDay,
                 mostRetentionDays, "A user is kept for at least the attribution window");
    return spec;
}

Json writeTestSpec(const TestSpec& spec) {
    Json json{{"name", spec.name}, {"format", words::format}};
    for (const VariantSpec& variant : spec.experiment.variants)
        put(json["variants"].emplace_back(), variant, std::nullopt);
    putUnlessDefault(json, spec.experiment.prior);
    putUnlessDefault(json, spec.experiment.policy);
    putUnlessDefault(json, spec.experiment.memory);
    putUnlessDefault(json, spec.experiment.stop);
    json.update({{"attribution_minutes", jsonNumber(spec.attributionMinutes)},
                 {"reports_failures", spec.reportsFailures},
                 {"retention_days", jsonNumber(spec.retentionDays)}});
    return json;
}

AddVariant readNewVariant(const JsonNode& node) {
    return {readRealVariant(node)};
}

} // namespace banditlab
