#include "core/sim/scenario.h"

#include <algorithm>
#include <map>

#include "core/base/limits.h"
#include "core/base/overloaded.h"

namespace banditlab {

std::optional<ExperimentChange> experimentPartOf(const Change& change) {
    return std::visit(
        []<class Kind>(const Kind& kind) -> std::optional<ExperimentChange> {
            if constexpr (std::is_same_v<Kind, AddSimulatedVariant>)
                return AddVariant{kind.variant};
            else if constexpr (std::is_convertible_v<Kind, ExperimentChange>)
                return kind;
            else
                return std::nullopt;
        },
        change);
}

Scenario Scenario::of(UserCount users, const std::vector<NamedRate>& variants) {
    Scenario scenario{.users = users};
    for (const auto& [name, rate] : variants) scenario.addVariant({name}, rate);
    return scenario;
}

void Scenario::addVariant(const VariantSpec& variant, double rate) {
    experiment.variants.push_back(variant);
    world.rates.push_back(rate);
}

std::vector<Member> membersOf(const Scenario& scenario) {
    std::vector<Member> members;
    std::map<std::string_view, std::size_t> ids;
    const auto join = [&](const VariantSpec& variant, UserCount at) {
        ids[variant.name] = members.size();
        members.push_back({variant, at, std::nullopt});
    };
    for (const VariantSpec& variant : scenario.experiment.variants) join(variant, 0);
    for (const Event& event : scenario.events) {
        if (const auto* added = std::get_if<AddSimulatedVariant>(&event.change)) join(added->variant, event.at);
        if (const auto* removed = std::get_if<RemoveVariant>(&event.change))
            members[ids.at(removed->name)].leaves = event.at;
    }
    return members;
}

std::vector<double> startingRatesOf(const Scenario& scenario) {
    std::vector<double> rates = scenario.world.rates;
    for (const Event& event : scenario.events)
        if (const auto* added = std::get_if<AddSimulatedVariant>(&event.change)) rates.push_back(added->rate);
    return rates;
}

bool applySetting(const Change& change, Scenario& scenario) {
    return std::visit(Overloaded{[&]<class Setting>(const Set<Setting>& set) {
                                     std::get<Setting&>(settingsOf(scenario)) = set.value;
                                     return true;
                                 },
                                 [](const auto&) { return false; }},
                      change);
}

ExperimentSpec experimentAt(const Scenario& scenario, UserCount user) {
    ExperimentSpec spec{.prior = settingAt<Beta>(scenario, user),
                        .policy = settingAt<Policy>(scenario, user),
                        .memory = settingAt<MemoryRule>(scenario, user),
                        .stop = settingAt<StopRule>(scenario, user)};
    for (const Member& member : membersOf(scenario))
        if (member.liveAt(user)) spec.variants.push_back(member.spec);
    return spec;
}

std::optional<UserCount> firstDifference(const Scenario& first, const Scenario& second) {
    if (first.seed != second.seed || first.run != second.run || first.experiment != second.experiment ||
        first.world != second.world)
        return 0;
    const auto [left, right] = std::ranges::mismatch(first.events, second.events);
    if (left == first.events.end() && right == second.events.end()) return std::nullopt;
    return std::min(left == first.events.end() ? limits::users : left->at,
                    right == second.events.end() ? limits::users : right->at);
}

} // namespace banditlab
