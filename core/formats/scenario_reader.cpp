#include <algorithm>

#include <fmt/format.h>

#include "core/base/checks.h"
#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/overloaded.h"
#include "core/formats/scenario_json.h"
#include "core/formats/scenario_words.h"
#include "core/sim/validation.h"

namespace banditlab {
namespace {

using Names = std::vector<std::string>;

template <class Variant, std::size_t index = 0>
Variant alternative(std::size_t wanted) {
    if constexpr (index + 1 < std::variant_size_v<Variant>)
        if (wanted != index) return alternative<Variant, index + 1>(wanted);
    return Variant(std::in_place_index<index>);
}

VariantSpec readVariant(const JsonNode& node, JsonNode::Words otherKeys = {}) {
    otherKeys.insert(otherKeys.end(), {"name", "rate", "prior", "evidence"});
    node.allowOnly(otherKeys);
    VariantSpec variant{node["name"].text(), node["rate"].number()};
    if (const auto prior = node.find("prior")) variant.prior = readPrior(*prior);
    if (const auto evidence = node.find("evidence")) {
        evidence->allowOnly({"conversions", "visitors"});
        variant.evidence = {(*evidence)["conversions"].number(), (*evidence)["visitors"].number()};
    }
    return variant;
}

FixedSplit readWeights(const JsonNode& node, const Names& names) {
    FixedSplit split;
    if (!node.isList()) {
        for (const std::string& name : node.keys()) split.weights[name] = node[name].number();
        return split;
    }
    const std::vector<JsonNode> weights = node.items();
    if (weights.size() != names.size())
        node.refuse(fmt::format("there are {} weights for {} variants; give one each, or give them by name",
                                weights.size(), names.size()));
    for (std::size_t i = 0; i < names.size(); ++i) split.weights[names[i]] = weights[i].number();
    return split;
}

Policy readPolicy(const JsonNode& node, const Names& names) {
    Policy policy{alternative<Policy::Rule>(node["kind"].oneOf(words::policies))};
    std::visit(Overloaded{[&](FixedSplit& split) {
                              node.allowOnly({"kind", "weights", "min_share"});
                              if (const auto weights = node.find("weights"))
                                  split = readWeights(*weights, names);
                          },
                          [&](EpsilonGreedy& greedy) {
                              node.allowOnly({"kind", "epsilon", "min_share"});
                              node.read("epsilon", greedy.epsilon);
                          },
                          [&](auto&) { node.allowOnly({"kind", "min_share"}); }},
               policy.rule);
    node.read("min_share", policy.minShare);
    return policy;
}

MemoryRule readMemory(const JsonNode& node) {
    const auto clock = [&] {
        const auto given = node.find("clock");
        return given ? static_cast<Clock>(given->oneOf(words::clocks)) : Clock::Experiment;
    };
    auto memory = alternative<MemoryRule>(node["kind"].oneOf(words::memories));
    std::visit(Overloaded{[&](RememberAll&) { node.allowOnly({"kind"}); },
                          [&](Decay& decay) {
                              node.allowOnly({"kind", "rate", "clock"});
                              decay = {node["rate"].number(), clock()};
                          },
                          [&](Window& window) {
                              node.allowOnly({"kind", "size", "clock"});
                              window = {node["size"].whole(), clock()};
                          },
                          [&](TimeWindow& window) {
                              node.allowOnly({"kind", "days"});
                              window = {node["days"].number()};
                          }},
               memory);
    return memory;
}

Feedback readFeedback(const JsonNode& node) {
    node.allowOnly({"delay_minutes", "delay_kind", "batch_minutes", "lost_share", "pending_as_failures"});
    Feedback feedback;
    node.read("delay_minutes", feedback.delayMinutes);
    if (const auto kind = node.find("delay_kind"))
        feedback.delay = static_cast<Feedback::Delay>(kind->oneOf(words::delays));
    node.read("batch_minutes", feedback.batchMinutes);
    node.read("lost_share", feedback.lostShare);
    node.read("pending_as_failures", feedback.pendingAsFailures);
    return feedback;
}

StopRule readStop(const JsonNode& node) {
    JsonNode::Words keys(stopConditionKeys.begin(), stopConditionKeys.end());
    keys.insert(keys.end(), {"check_every", "min_users", "then"});
    node.allowOnly(keys);
    StopRule rule;
    for (std::size_t i = 0; i < stopConditionKeys.size(); ++i)
        if (const auto threshold = node.find(stopConditionKeys[i]))
            rule.thresholds[static_cast<StopCondition>(i)] = threshold->number();
    node.read("check_every", rule.checkEvery);
    node.read("min_users", rule.minUsers);
    if (const auto then = node.find("then"))
        rule.ship = words::afterStop[then->oneOf(words::afterStop)] == "ship";
    return rule;
}

Cycles readCycles(const JsonNode& node) {
    Cycles cycles;
    for (const JsonNode& item : node.items()) {
        item.allowOnly({"name", "amplitude", "period_days"});
        Cycle& cycle = cycles.emplace_back(Cycle{.amplitude = item["amplitude"].number()});
        if (const auto name = item.find("name")) cycle.name = name->text();
        item.read("period_days", cycle.periodDays);
    }
    return cycles;
}

std::array<double, 7> readWeekdays(const JsonNode& node) {
    std::array<double, 7> weekdays{};
    const std::vector<JsonNode> days = node.items();
    if (days.size() != weekdays.size()) node.refuse("expected seven numbers, from Monday to Sunday");
    std::ranges::transform(days, weekdays.begin(), &JsonNode::number);
    return weekdays;
}

Traffic readTraffic(const JsonNode& node) {
    Traffic traffic;
    node.read("users_per_hour", traffic.usersPerHour);
    if (const auto weekdays = node.find("weekday_traffic")) traffic.weekdays = readWeekdays(*weekdays);
    return traffic;
}

// Events may be listed in any order, but are read in order of time: a list of weights refers to the variants
// that are live by then.
std::vector<Event> readEvents(const JsonNode& node, Names live) {
    const std::vector<JsonNode> items = node.items();
    std::vector<Event> events(items.size());
    std::multimap<UserCount, std::size_t> byTime;
    for (std::size_t i = 0; i < items.size(); ++i) byTime.emplace(items[i]["at"].whole(), i);
    for (const auto& [at, i] : byTime) {
        events[i] = {at, readChange(items[i], live)};
        const bool room = live.size() <= limits::liveVariants; // past that, validation refuses the file
        if (const auto* add = std::get_if<AddVariant>(&events[i].change); add && room)
            live.push_back(add->variant.name);
        if (const auto* remove = std::get_if<RemoveVariant>(&events[i].change)) std::erase(live, remove->name);
    }
    return events;
}

} // namespace

Beta readPrior(const JsonNode& node) {
    constexpr auto kinds = std::to_array<std::string_view>({"uniform", "jeffreys", "weak", "custom"});
    const auto kind = node.isText() ? node : node.find("kind");
    const std::string_view word = kind ? kinds[kind->oneOf(kinds)] : "custom";
    if (word == "custom") {
        node.allowOnly({"kind", "alpha", "beta"});
        return {node["alpha"].number(), node["beta"].number()};
    }
    if (word == "weak") {
        node.allowOnly({"kind", "rate", "strength"});
        double strength = defaultPriorStrength;
        node.read("strength", strength);
        requireRange(node["rate"].path(), node["rate"].number(), 0, 1);
        return weakPrior(node["rate"].number(), strength);
    }
    if (!node.isText()) node.allowOnly({"kind"});
    return word == "uniform" ? uniformPrior : jeffreysPrior;
}

Change readChange(const JsonNode& node, const Names& live) {
    const auto only = [&](std::string_view key) {
        node.allowOnly({"at", "kind", key});
        return node[key];
    };
    auto change = alternative<Change>(node["kind"].oneOf(words::events));
    std::visit(Overloaded{[&](AddVariant& add) { add.variant = readVariant(node, {"at", "kind"}); },
                          [&](RemoveVariant& remove) { remove.name = only("name").text(); },
                          [&](SetRate& set) {
                              node.allowOnly({"at", "kind", "name", "rate", "over"});
                              set = {node["name"].text(), node["rate"].number()};
                              node.read("over", set.over);
                          },
                          [&](ShiftRates& shift) {
                              node.allowOnly({"at", "kind", "by", "over"});
                              shift.by = node["by"].number();
                              node.read("over", shift.over);
                          },
                          [&](Set<Policy>& set) { set.value = readPolicy(only("policy"), live); },
                          [&](Set<MemoryRule>& set) { set.value = readMemory(only("memory")); },
                          [&](Set<Beta>& set) { set.value = readPrior(only("prior")); },
                          [&](Set<Feedback>& set) { set.value = readFeedback(only("feedback")); },
                          [&](Set<StopRule>& set) { set.value = readStop(only("stop")); },
                          [&](Set<Cycles>& set) { set.value = readCycles(only("cycles")); },
                          [&](Set<Traffic>& set) {
                              node.allowOnly({"at", "kind", "users_per_hour", "weekday_traffic"});
                              set.value = readTraffic(node);
                              set.value.usersPerHour = node["users_per_hour"].number();
                          }},
               change);
    return change;
}

void requireKnownFormat(const JsonNode& node) {
    const JsonNode format = node["format"];
    if (format.whole() > words::format)
        format.refuse(
            fmt::format("the file is in format {}, from a newer Banditlab; this one reads format {}. Update "
                        "Banditlab to open it",
                        format.whole(), words::format));
    if (format.whole() < 1)
        format.refuse(fmt::format("there is no format {}; write {}", format.whole(), words::format));
}

Scenario readScenario(const JsonNode& node) {
    requireKnownFormat(node);
    node.allowOnly({"format", "seed", "run", "users", "users_per_hour", "weekday_traffic", "variants", "prior",
                    "policy", "memory", "feedback", "stop", "cycles", "events"});
    Scenario scenario{.users = node["users"].whole()};
    if (const auto seed = node.find("seed")) scenario.seed = seed->unsignedWhole();
    node.read("run", scenario.run);
    Names names;
    for (const JsonNode& variant : node["variants"].items())
        names.push_back(scenario.variants.emplace_back(readVariant(variant)).name);

    Settings& settings = scenario.settings;
    settings.traffic = readTraffic(node);
    if (const auto prior = node.find("prior")) settings.prior = readPrior(*prior);
    if (const auto policy = node.find("policy")) settings.policy = readPolicy(*policy, names);
    if (const auto memory = node.find("memory")) settings.memory = readMemory(*memory);
    if (const auto feedback = node.find("feedback")) settings.feedback = readFeedback(*feedback);
    if (const auto stop = node.find("stop")) settings.stop = readStop(*stop);
    if (const auto cycles = node.find("cycles")) settings.cycles = readCycles(*cycles);
    if (const auto events = node.find("events")) scenario.events = readEvents(*events, names);
    try {
        return validated(std::move(scenario));
    } catch (const InputError& fault) {
        if (node.path().empty()) throw;
        throw InputError("", fmt::format("{}.{}", node.path(), fault.what()));
    }
}

} // namespace banditlab
