#include <nlohmann/json.hpp>

#include "core/base/overloaded.h"
#include "core/formats/experiment_json.h"
#include "core/formats/scenario_json.h"
#include "core/formats/scenario_words.h"

namespace banditlab {
namespace {

void put(Json& json, const Traffic& traffic) {
    json["users_per_hour"] = jsonNumber(traffic.usersPerHour);
    if (traffic.weekdays == Traffic().weekdays) return;
    for (const double day : traffic.weekdays) json["weekday_traffic"].push_back(jsonNumber(day));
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
    std::visit(Overloaded{[&](const AddSimulatedVariant& add) { put(json, add.variant, add.rate); },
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

Json writeScenario(const Scenario& scenario) {
    const World& world = scenario.world;
    Json json{{"format", words::format}, {"seed", scenario.seed}, {"users", scenario.users}};
    if (scenario.run != 0) json["run"] = scenario.run;
    put(json, world.traffic);
    for (std::size_t i = 0; i < world.rates.size(); ++i)
        put(json["variants"].emplace_back(), scenario.experiment.variants[i], world.rates[i]);
    putUnlessDefault(json, scenario.experiment.prior);
    putUnlessDefault(json, scenario.experiment.policy);
    putUnlessDefault(json, scenario.experiment.memory);
    if (world.feedback != Feedback()) put(json, world.feedback);
    putUnlessDefault(json, scenario.experiment.stop);
    if (!world.cycles.empty()) put(json, world.cycles);
    for (const Event& event : scenario.events)
        json["events"].emplace_back(Json{{"at", event.at}}).update(writeChange(event.change));
    return json;
}

} // namespace banditlab
