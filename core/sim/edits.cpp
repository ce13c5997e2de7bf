#include "core/sim/edits.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/overloaded.h"
#include "core/sim/validation.h"

namespace banditlab {
namespace {

/// The name of the variant that a change is about, or null.
template <class SomeChange>
auto* subjectOf(SomeChange& change) {
    if (auto* add = std::get_if<AddVariant>(&change)) return &add->variant.name;
    if (auto* remove = std::get_if<RemoveVariant>(&change)) return &remove->name;
    auto* set = std::get_if<SetRate>(&change);
    return set ? &set->name : nullptr;
}

bool isAbout(const Event& event, const std::string& name) {
    const std::string* subject = subjectOf(event.change);
    return subject != nullptr && *subject == name;
}

/// Gives a variant a new name everywhere, or with none, leaves no trace of it.
void rewrite(Scenario& scenario, const std::string& name, const std::optional<std::string>& newName) {
    const auto inPolicy = [&](Policy& policy) {
        auto* split = std::get_if<FixedSplit>(&policy.rule);
        if (split == nullptr) return;
        if (auto weight = split->weights.extract(name); weight && newName)
            split->weights[*newName] = weight.mapped();
        if (std::ranges::all_of(split->weights, [](const auto& entry) { return entry.second == 0; }))
            split->weights.clear();
    };
    const auto inCycles = [&](Cycles& cycles) {
        if (!newName) std::erase_if(cycles, [&](const Cycle& cycle) { return cycle.name == name; });
        for (Cycle& cycle : cycles)
            if (cycle.name == name) cycle.name = newName;
    };
    if (!newName) {
        std::erase_if(scenario.variants, [&](const VariantSpec& variant) { return variant.name == name; });
        std::erase_if(scenario.events, [&](const Event& event) { return isAbout(event, name); });
    }
    for (VariantSpec& variant : scenario.variants)
        if (variant.name == name) variant.name = *newName;
    inPolicy(scenario.settings.policy);
    inCycles(scenario.settings.cycles);
    for (Event& event : scenario.events) {
        if (isAbout(event, name)) *subjectOf(event.change) = *newName;
        if (auto* set = std::get_if<Set<Policy>>(&event.change)) inPolicy(set->value);
        if (auto* set = std::get_if<Set<Cycles>>(&event.change)) inCycles(set->value);
    }
}

/// The variant's spec, if it joins at `at` or `at` is not given.
VariantSpec* findSpec(Scenario& scenario, const std::string& name, std::optional<UserCount> at = {}) {
    for (VariantSpec& variant : scenario.variants)
        if (variant.name == name && at.value_or(0) == 0) return &variant;
    for (Event& event : scenario.events)
        if (auto* add = std::get_if<AddVariant>(&event.change);
            add && add->variant.name == name && at.value_or(event.at) == event.at)
            return &add->variant;
    return nullptr;
}

void schedule(Scenario& scenario, const Event& event) {
    scenario.events.insert(std::ranges::upper_bound(scenario.events, event.at, {}, &Event::at), event);
}

void add(Scenario& scenario, UserCount at, const AddVariant& added) {
    if (at == 0)
        scenario.variants.push_back(added.variant);
    else
        schedule(scenario, {at, added});
}

void remove(Scenario& scenario, UserCount at, const RemoveVariant& removed) {
    const bool neverShown = findSpec(scenario, removed.name, at) != nullptr;
    std::erase_if(scenario.events, [&](const Event& event) {
        return event.at > at && isAbout(event, removed.name) &&
               !std::holds_alternative<AddVariant>(event.change);
    });
    schedule(scenario, {at, removed});
    scenario = validated(std::move(scenario)); // which refuses to remove the last one
    if (neverShown) rewrite(scenario, removed.name, std::nullopt);
}

void setRate(Scenario& scenario, UserCount at, const SetRate& set) {
    if (set.over == 0)
        std::erase_if(scenario.events, [&](const Event& event) {
            return event.at == at && isAbout(event, set.name) && std::holds_alternative<SetRate>(event.change);
        });
    if (VariantSpec* joining = findSpec(scenario, set.name, at); joining && set.over == 0)
        joining->rate = set.rate;
    else
        schedule(scenario, {at, set});
}

template <class Setting>
void replace(Scenario& scenario, UserCount at, const Set<Setting>& set) {
    std::erase_if(scenario.events, [&](const Event& event) {
        return event.at == at && std::holds_alternative<Set<Setting>>(event.change);
    });
    if (at == 0)
        scenario.settings.get<Setting>() = set.value;
    else if (settingsAt(scenario, at).template get<Setting>() != set.value)
        schedule(scenario, {at, set});
}

} // namespace

Scenario withChange(Scenario scenario, UserCount at, const Change& change) {
    std::visit(Overloaded{[&](const AddVariant& added) { add(scenario, at, added); },
                          [&](const RemoveVariant& removed) { remove(scenario, at, removed); },
                          [&](const SetRate& set) { setRate(scenario, at, set); },
                          [&](const ShiftRates& shift) { schedule(scenario, {at, shift}); },
                          [&]<class Setting>(const Set<Setting>& set) { replace(scenario, at, set); }},
               change);
    return validated(std::move(scenario));
}

UserCount lastSetBefore(const Scenario& scenario, const Change& change, UserCount user) {
    const std::string* subject = subjectOf(change);
    UserCount last = 0;
    for (const Event& event : scenario.events) {
        const bool sameKind = event.change.index() == change.index();
        const bool sets =
            subject ? isAbout(event, *subject) && (sameKind || std::holds_alternative<AddVariant>(event.change))
                    : sameKind;
        if (sets && event.at < user) last = event.at;
    }
    return last;
}

Scenario withoutEvent(Scenario scenario, std::size_t index) {
    const Event event = scenario.events[index];
    scenario.events.erase(scenario.events.begin() + static_cast<std::ptrdiff_t>(index));
    if (const auto* added = std::get_if<AddVariant>(&event.change))
        rewrite(scenario, added->variant.name, std::nullopt);
    return validated(std::move(scenario));
}

Scenario withEventReplaced(Scenario scenario, std::size_t index, const Event& event) {
    const Change before = scenario.events[index].change;
    const auto* was = std::get_if<AddVariant>(&before);
    const auto* now = std::get_if<AddVariant>(&event.change);
    if (was && now) scenario = withVariant(std::move(scenario), was->variant.name, now->variant);
    scenario.events[index] = event;
    return validated(std::move(scenario));
}

Scenario withoutEvents(Scenario scenario, const std::function<bool(const Event&)>& unwanted) {
    std::vector<Event> events;
    for (Event& event : std::exchange(scenario.events, {}))
        (unwanted(event) ? events : scenario.events).push_back(std::move(event));
    for (const Event& event : events)
        if (const auto* added = std::get_if<AddVariant>(&event.change))
            rewrite(scenario, added->variant.name, std::nullopt);
    return validated(std::move(scenario));
}

Scenario withVariant(Scenario scenario, const std::string& name, const VariantSpec& variant) {
    VariantSpec* spec = findSpec(scenario, name);
    if (spec == nullptr) throw InputError("", fmt::format("no variant is called \"{}\"", name));
    *spec = variant;
    rewrite(scenario, name, variant.name);
    return validated(std::move(scenario));
}

std::string unusedName(const Scenario& scenario) {
    std::set<std::string> taken;
    for (const Member& member : membersOf(scenario)) taken.insert(member.spec.name);
    for (int number = 0;; ++number) {
        std::string name =
            number < 26 ? std::string(1, static_cast<char>('A' + number)) : fmt::format("V{}", number + 1);
        if (!taken.contains(name)) return name;
    }
}

} // namespace banditlab
