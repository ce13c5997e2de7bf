#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/overloaded.h"
#include "core/formats/experiment_json.h"
#include "core/formats/scenario_json.h"
#include "core/formats/scenario_words.h"
#include "core/sim/validation.h"

namespace banditlab {
namespace {

using Names = std::vector<std::string>;

AddSimulatedVariant readSimulatedVariant(const JsonNode& node, JsonNode::Words otherKeys = {}) {
    otherKeys.insert(otherKeys.end(), {"name", "rate", "prior", "evidence"});
    node.allowOnly(otherKeys);
    return {readVariantSpec(node), node["rate"].number()};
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
        if (const auto* add = std::get_if<AddSimulatedVariant>(&events[i].change); add && room)
            live.push_back(add->variant.name);
        if (const auto* remove = std::get_if<RemoveVariant>(&events[i].change)) std::erase(live, remove->name);
    }
    return events;
}

} // namespace

Change readChange(const JsonNode& node, const Names& live) {
    const auto only = [&](std::string_view key) {
        node.allowOnly({"at", "kind", key});
        return node[key];
    };
    auto change = words::alternative<Change>(node["kind"].oneOf(words::events));
    std::visit(Overloaded{[&](AddSimulatedVariant& add) { add = readSimulatedVariant(node, {"at", "kind"}); },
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
    for (const JsonNode& item : node["variants"].items()) {
        const auto [variant, rate] = readSimulatedVariant(item);
        scenario.addVariant(variant, rate);
    }
    scenario.experiment = readExperiment(node, scenario.experiment.variants);

    World& world = scenario.world;
    world.traffic = readTraffic(node);
    if (const auto feedback = node.find("feedback")) world.feedback = readFeedback(*feedback);
    if (const auto cycles = node.find("cycles")) world.cycles = readCycles(*cycles);
    if (const auto events = node.find("events"))
        scenario.events = readEvents(*events, scenario.experiment.names());

    try {
        return validated(std::move(scenario));
    } catch (const InputError& fault) {
        if (node.path().empty()) throw;
        throw InputError("", fmt::format("{}.{}", node.path(), fault.what()));
    }
}

} // namespace banditlab
