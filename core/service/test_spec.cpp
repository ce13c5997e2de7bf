#include "core/service/test_spec.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/checks.h"
#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/formats/scenario_json.h"
#include "core/report/descriptions.h"
#include "core/view/sentences.h"

namespace banditlab {
namespace {

constexpr double minutesInDay = 24 * 60;

const JsonNode::Words policyKeys{"format", "prior", "policy", "memory", "stop"};
/// These only size a simulation, or describe a test, so what is copied from either may keep them.
const JsonNode::Words ignoredKeys{"seed", "run", "users", "users_per_hour", "weekday_traffic", "stopped"};

// The scenario reader then does the rest, with the same paths in its messages.
nlohmann::json withNoRate(const JsonNode& variant) {
    if (variant.isText()) return {{"name", variant.text()}, {"rate", 0}};
    if (const auto rate = variant.find("rate")) rate->refuse("a real test has no true rates; leave this out");
    variant.allowOnly({"name", "prior", "evidence", "retired"});
    if (const auto retired = variant.find("retired"); retired && retired->flag())
        retired->refuse("leave this variant out instead");
    nlohmann::json json = variant.json();
    json.erase("retired");
    json["rate"] = 0;
    return json;
}

void requireTestName(const JsonNode& name) {
    const std::string text = name.text();
    const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.'; };
    if (text.empty() || text.size() > 64 || text.starts_with('.') || !std::ranges::all_of(text, plain))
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
    const Settings& settings = spec.scenario.settings;
    for (const auto& [condition, threshold] : settings.stop.thresholds)
        if (condition != StopCondition::Days) requireMeaningful(condition, threshold, settings.policy);
    const auto* memory = std::get_if<TimeWindow>(&settings.memory);
    if (memory != nullptr && !spec.reportsFailures && memory->days * minutesInDay <= spec.attributionMinutes)
        throw InputError(
            "memory.days",
            fmt::format("the memory must be longer than the attribution window of {}, or each outcome is "
                        "forgotten before it counts",
                        durationText(spec.attributionMinutes)));
}

TestSpec TestSpec::rehearsedIn(const Scenario& scenario, UserCount user) {
    const Settings settings = settingsAt(scenario, user);
    TestSpec spec{.scenario = {.users = limits::users,
                               .settings = {.prior = settings.prior,
                                            .policy = settings.policy,
                                            .memory = settings.memory,
                                            .stop = settings.stop}}};
    auto* split = std::get_if<FixedSplit>(&spec.scenario.settings.policy.rule);
    for (const Member& member : membersOf(scenario)) {
        if (member.liveAt(user))
            spec.scenario.variants.emplace_back(member.spec).rate = 0;
        else if (split != nullptr)
            split->weights.erase(member.spec.name);
    }
    // Five mean delays take in all but 1% of the outcomes.
    const double delay =
        settings.feedback.delayMinutes * (settings.feedback.delay == Feedback::Delay::Fixed ? 1 : 5);
    spec.attributionMinutes = std::max(spec.attributionMinutes, delay);
    return spec;
}

std::chrono::milliseconds TestSpec::window() const {
    return std::chrono::milliseconds(std::llround(attributionMinutes * 60'000));
}

std::chrono::milliseconds TestSpec::retention() const {
    return std::chrono::milliseconds(std::llround(retentionDays * minutesInDay * 60'000));
}

TestSpec readTestSpec(const JsonNode& node) {
    JsonNode::Words keys{"name", "variants", "attribution_minutes", "reports_failures", "retention_days"};
    for (const JsonNode::Words& more : {policyKeys, ignoredKeys})
        keys.insert(keys.end(), more.begin(), more.end());
    node.allowOnly(keys);
    requireTestName(node["name"]);

    nlohmann::json scenario{{"format", 1}, {"users", limits::users}};
    for (const std::string_view key : policyKeys)
        if (const auto value = node.find(key)) scenario[std::string(key)] = value->json();
    const std::vector<JsonNode> variants = node["variants"].items();
    if (variants.size() < 2) node["variants"].refuse("a test needs at least two variants");
    for (const JsonNode& variant : variants) scenario["variants"].push_back(withNoRate(variant));

    TestSpec spec{node["name"].text(), readScenario(JsonNode(scenario))};
    node.read("attribution_minutes", spec.attributionMinutes);
    node.read("reports_failures", spec.reportsFailures);
    node.read("retention_days", spec.retentionDays);
    requireRange("attribution_minutes", spec.attributionMinutes, 0.001, 90 * minutesInDay);
    requireRange("retention_days", spec.retentionDays, spec.attributionMinutes / minutesInDay, 3'650,
                 "A user is kept for at least the attribution window");
    return spec;
}

Json writeTestSpec(const TestSpec& spec) {
    Json json{{"name", spec.name}};
    json.update(writeScenario(spec.scenario));
    for (const std::string_view key : ignoredKeys) json.erase(std::string(key));
    for (Json& variant : json["variants"]) variant.erase("rate");
    json.update({{"attribution_minutes", jsonNumber(spec.attributionMinutes)},
                 {"reports_failures", spec.reportsFailures},
                 {"retention_days", jsonNumber(spec.retentionDays)}});
    return json;
}

AddVariant readNewVariant(const JsonNode& node) {
    nlohmann::json json = withNoRate(node);
    json["kind"] = "add_variant";
    return std::get<AddVariant>(readChange(JsonNode(json), {}));
}

} // namespace banditlab
