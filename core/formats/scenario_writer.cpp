#include <nlohmann/json.hpp>

#include "core/base/overloaded.h"
#include "core/formats/scenario_json.h"
#include "core/formats/scenario_words.h"

namespace banditlab {
namespace {

void putUnlessZero(Json& json, const char* key, double value) {
    if (value != 0) json[key] = jsonNumber(value);
}

void put(Json& json, Beta prior) {
    json["prior"] = writePrior(prior);
}

void put(Json& json, const VariantSpec& variant) {
    json["name"] = variant.name;
    json["rate"] = jsonNumber(variant.rate);
    if (variant.prior) put(json, *variant.prior);
    if (variant.evidence.visitors > 0)
        json["evidence"] = {{"conversions", jsonNumber(variant.evidence.conversions)},
                            {"visitors", jsonNumber(variant.evidence.visitors)}};
}

void put(Json& json, const Traffic& traffic) {
    json["users_per_hour"] = jsonNumber(traffic.usersPerHour);
    if (traffic.weekdays == Traffic().weekdays) return;
    for (const double day : traffic.weekdays) json["weekday_traffic"].push_back(jsonNumber(day));
}

void put(Json& parent, const Policy& policy) {
    Json& json = parent["policy"] = {{"kind", words::policies[policy.rule.index()]}};
    if (const auto* greedy = std::get_if<EpsilonGreedy>(&policy.rule))
        json["epsilon"] = jsonNumber(greedy->epsilon);
    if (const auto* split = std::get_if<FixedSplit>(&policy.rule))
        for (const auto& [name, weight] : split->weights) json["weights"][name] = jsonNumber(weight);
    putUnlessZero(json, "min_share", policy.minShare);
}

void put(Json& parent, const MemoryRule& memory) {
    Json& json = parent["memory"] = {{"kind", words::memories[memory.index()]}};
    const auto word = [](Clock clock) { return words::clocks[static_cast<std::size_t>(clock)]; };
    std::visit(
        Overloaded{
            [](const RememberAll&) {},
            [&](const Decay& decay) { json.update({{"rate", decay.rate}, {"clock", word(decay.clock)}}); },
            [&](const Window& window) { json.update({{"size", window.size}, {"clock", word(window.clock)}}); },
            [&](const TimeWindow& window) { json["days"] = jsonNumber(window.days); }},
        memory);
}

void put(Json& parent, const Feedback& feedback) {
    Json& json = parent["feedback"] = Json::object();
    putUnlessZero(json, "delay_minutes", feedback.delayMinutes);
    if (feedback.delay != Feedback().delay)
        json["delay_kind"] = words::delays[static_cast<std::size_t>(feedback.delay)];
    putUnlessZero(json, "batch_minutes", feedback.batchMinutes);
    putUnlessZero(json, "lost_share", feedback.lostShare);
    if (feedback.pendingAsFailures) json["pending_as_failures"] = true;
}

void put(Json& parent, const StopRule& rule) {
    Json& json = parent["stop"] = {{"check_every", rule.checkEvery}};
    putUnlessZero(json, "min_users", static_cast<double>(rule.minUsers));
    for (const auto& [condition, threshold] : rule.thresholds)
        json[std::string(keyOf(condition))] = jsonNumber(threshold);
    if (rule.ship) json["then"] = "ship";
}

void put(Json& parent, const Cycles& cycles) {
    Json& list = parent["cycles"] = Json::array();
    for (const Cycle& cycle : cycles) {
        Json& json = list.emplace_back();
        if (cycle.name) json["name"] = *cycle.name;
        json.update({{"amplitude", cycle.amplitude}, {"period_days", jsonNumber(cycle.periodDays)}});
    }
}

} // namespace

Json writeChange(const Change& change) {
    Json json{{"kind", words::events[change.index()]}};
    std::visit(Overloaded{[&](const AddVariant& add) { put(json, add.variant); },
                          [&](const RemoveVariant& remove) { json["name"] = remove.name; },
                          [&](const SetRate& set) {
                              json.update({{"name", set.name}, {"rate", jsonNumber(set.rate)}});
                              putUnlessZero(json, "over", static_cast<double>(set.over));
                          },
                          [&](const ShiftRates& shift) {
                              json["by"] = shift.by;
                              putUnlessZero(json, "over", static_cast<double>(shift.over));
                          },
                          [&]<class Setting>(const Set<Setting>& set) { put(json, set.value); }},
               change);
    return json;
}

Json writePrior(Beta prior) {
    return {{"alpha", jsonNumber(prior.alpha)}, {"beta", jsonNumber(prior.beta)}};
}

Json writeScenario(const Scenario& scenario) {
    const Settings& settings = scenario.settings;
    Json json{{"format", words::format}, {"seed", scenario.seed}, {"users", scenario.users}};
    if (scenario.run != 0) json["run"] = scenario.run;
    put(json, settings.traffic);
    for (const VariantSpec& variant : scenario.variants) put(json["variants"].emplace_back(), variant);
    const auto putUnlessDefault = [&]<class Setting>(const Setting& setting) {
        if (setting != Setting()) put(json, setting);
    };
    putUnlessDefault(settings.prior);
    putUnlessDefault(settings.policy);
    putUnlessDefault(settings.memory);
    putUnlessDefault(settings.feedback);
    putUnlessDefault(settings.stop);
    putUnlessDefault(settings.cycles);
    for (const Event& event : scenario.events)
        json["events"].emplace_back(Json{{"at", event.at}}).update(writeChange(event.change));
    return json;
}

} // namespace banditlab
