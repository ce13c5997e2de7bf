#include "core/sim/scenario.h"

#include <algorithm>
#include <map>

#include "core/base/limits.h"
#include "core/base/overloaded.h"

namespace banditlab {

std::vector<Member> membersOf(const Scenario& scenario) {
    std::vector<Member> members;
    std::map<std::string_view, std::size_t> ids;
    const auto join = [&](const VariantSpec& variant, UserCount at) {
        ids[variant.name] = members.size();
        members.push_back({variant, at, std::nullopt});
    };
    for (const VariantSpec& variant : scenario.variants) join(variant, 0);
    for (const Event& event : scenario.events) {
        if (const auto* added = std::get_if<AddVariant>(&event.change)) join(added->variant, event.at);
        if (const auto* removed = std::get_if<RemoveVariant>(&event.change))
            members[ids.at(removed->name)].leaves = event.at;
    }
    return members;
}

void applySetting(const Change& change, Settings& settings) {
    std::visit(Overloaded{[&]<class Setting>(const Set<Setting>& set) { settings.get<Setting>() = set.value; },
                          [](const auto&) {}},
               change);
}

Settings settingsAt(const Scenario& scenario, UserCount user) {
    Settings settings = scenario.settings;
    for (const Event& event : scenario.events)
        if (event.at <= user) applySetting(event.change, settings);
    return settings;
}

std::optional<UserCount> firstDifference(const Scenario& first, const Scenario& second) {
    if (first.seed != second.seed || first.run != second.run || first.variants != second.variants ||
        first.settings != second.settings)
        return 0;
    const auto [left, right] = std::ranges::mismatch(first.events, second.events);
    if (left == first.events.end() && right == second.events.end()) return std::nullopt;
    return std::min(left == first.events.end() ? limits::users : left->at,
                    right == second.events.end() ? limits::users : right->at);
}

} // namespace banditlab
