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
    if (auto* add = std::get_if<AddSimulatedVariant>(&change)) return &add->variant.name;
    if (auto* remove = std::get_if<RemoveVariant>(&change)) return &remove->name;
    auto* set = std::get_if<SetRate>(&change);
    return set ? &set->name : nullptr;
}

bool isAbout(const Event& event, const std::string& name) {
    const std::string* subject = subjectOf(event.change);
    return subject != nullptr && *subject == name;
}

void eraseVariantAndItsEvents(Scenario& scenario, const std::string& name) {
    std::vector<VariantSpec>& variants = scenario.experiment.variants;
    if (const auto found = std::ranges::find(variants, name, &VariantSpec::name); found != variants.end()) {
        scenario.world.rates.erase(scenario.world.rates.begin() + (found - variants.begin()));
        variants.erase(found);
    }
    std::erase_if(scenario.events, [&](const Event& event) { return isAbout(event, name); });
}

/// Gives a variant a new name everywhere, or with none, leaves no trace of it.
void renameOrForget(Scenario& scenario, const std::string& name, const std::optional<std::string>& newName) {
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
    if (!newName) eraseVariantAndItsEvents(scenario, name);
    for (VariantSpec& variant : scenario.experiment.variants)
        if (variant.name == name) variant.name = *newName;
    inPolicy(scenario.experiment.policy);
    inCycles(scenario.world.cycles);
    for (Event& event : scenario.events) {
        if (isAbout(event, name)) *subjectOf(event.change) = *newName;
        if (auto* set = std::get_if<Set<Policy>>(&event.change)) inPolicy(set->value);
        if (auto* set = std::get_if<Set<Cycles>>(&event.change)) inCycles(set->value);
    }
}

/// Where a scenario keeps how one variant starts.
struct VariantStart {
    VariantSpec& spec;
    double& rate;
    UserCount joins;
};

std::optional<VariantStart> findStart(Scenario& scenario, const std::string& name) {
    for (std::size_t i = 0; i < scenario.experiment.variants.size(); ++i)
        if (VariantSpec& variant = scenario.experiment.variants[i]; variant.name == name)
            return VariantStart{variant, scenario.world.rates[i], 0};
    for (Event& event : scenario.events)
        if (auto* add = std::get_if<AddSimulatedVariant>(&event.change); add && add->variant.name == name)
            return VariantStart{add->variant, add->rate, event.at};
    return std::nullopt;
}

void schedule(Scenario& scenario, const Event& event) {
    scenario.events.insert(std::ranges::upper_bound(scenario.events, event.at, {}, &Event::at), event);
}

void add(Scenario& scenario, UserCount at, const AddSimulatedVariant& added) {
    if (at == 0)
        scenario.addVariant(added.variant, added.rate);
    else
        schedule(scenario, {at, added});
}

void remove(Scenario& scenario, UserCount at, const RemoveVariant& removed) {
    const auto start = findStart(scenario, removed.name);
    const bool neverShown = start && start->joins == at;
    std::erase_if(scenario.events, [&](const Event& event) {
        return event.at > at && isAbout(event, removed.name) &&
               !std::holds_alternative<AddSimulatedVariant>(event.change);
    });
    schedule(scenario, {at, removed});
    scenario = validated(std::move(scenario)); // which refuses to remove the last one
    if (neverShown) renameOrForget(scenario, removed.name, std::nullopt);
}

void setRate(Scenario& scenario, UserCount at, const SetRate& set) {
    if (set.over == 0)
        std::erase_if(scenario.events, [&](const Event& event) {
            return event.at == at && isAbout(event, set.name) && std::holds_alternative<SetRate>(event.change);
        });
    if (const auto start = findStart(scenario, set.name); start && start->joins == at && set.over == 0)
        start->rate = set.rate;
    else
        schedule(scenario, {at, set});
}

template <class Setting>
void replace(Scenario& scenario, UserCount at, const Set<Setting>& set) {
    std::erase_if(scenario.events, [&](const Event& event) {
        return event.at == at && std::holds_alternative<Set<Setting>>(event.change);
    });
    if (at == 0)
        applySetting(set, scenario);
    else if (settingAt<Setting>(scenario, at) != set.value)
        schedule(scenario, {at, set});
}

} // namespace

Scenario withChange(Scenario scenario, UserCount at, const Change& change) {
    std::visit(Overloaded{[&](const AddSimulatedVariant& added) { add(scenario, at, added); },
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
        const bool sets = subject ? isAbout(event, *subject) &&
                                        (sameKind || std::holds_alternative<AddSimulatedVariant>(event.change))
                                  : sameKind;
        if (sets && event.at < user) last = event.at;
    }
    return last;
}

Scenario withoutEvent(Scenario scenario, std::size_t index) {
    const Event event = scenario.events[index];
    scenario.events.erase(scenario.events.begin() + static_cast<std::ptrdiff_t>(index));
    if (const auto* added = std::get_if<AddSimulatedVariant>(&event.change))
        renameOrForget(scenario, added->variant.name, std::nullopt);
    return validated(std::move(scenario));
}

Scenario withEventReplaced(Scenario scenario, std::size_t index, const Event& event) {
    const Change before = scenario.events[index].change;
    const auto* was = std::get_if<AddSimulatedVariant>(&before);
    const auto* now = std::get_if<AddSimulatedVariant>(&event.change);
    if (was && now) scenario = withVariant(std::move(scenario), was->variant.name, *now);
    scenario.events[index] = event;
    return validated(std::move(scenario));
}

Scenario withoutEvents(Scenario scenario, const std::function<bool(const Event&)>& unwanted) {
    std::vector<Event> dropped;
    std::ranges::copy_if(scenario.events, std::back_inserter(dropped), unwanted);
    std::erase_if(scenario.events, unwanted);
    for (const Event& event : dropped)
        if (const auto* added = std::get_if<AddSimulatedVariant>(&event.change))
            renameOrForget(scenario, added->variant.name, std::nullopt);
    return validated(std::move(scenario));
}

Scenario withVariant(Scenario scenario, const std::string& name, const AddSimulatedVariant& start) {
    const auto old = findStart(scenario, name);
    if (!old) throw InputError("", fmt::format("no variant is called \"{}\"", name));
    old->spec = start.variant;
    old->rate = start.rate;
    renameOrForget(scenario, name, start.variant.name);
    return validated(std::move(scenario));
}

std::string unusedName(const Scenario& scenario) {
    std::set<std::string> taken;
    for (const Member& member : membersOf(scenario)) taken.insert(member.spec.name);
    for (int number = 0;; ++number) {
        constexpr int letters = 26;
        std::string name =
            number < letters ? std::string(1, static_cast<char>('A' + number)) : fmt::format("V{}", number + 1);
        if (!taken.contains(name)) return name;
    }
}

} // namespace banditlab
