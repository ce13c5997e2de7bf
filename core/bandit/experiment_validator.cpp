#include "core/bandit/experiment_validator.h"

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/base/overloaded.h"
#include "core/base/require.h"

namespace banditlab {

ExperimentValidator::ExperimentValidator(const ExperimentSpec& spec, std::span<const std::string> joinLater)
    : everyone_(joinLater.begin(), joinLater.end()) {
    requireAtMost("variants", spec.variants.size(), limits::liveVariants, "variants");
    for (const VariantSpec& variant : spec.variants) join(variant, fmt::format("variants[{}]", live_.size()));
    check(spec.prior, "");
    check(spec.policy, "");
    check(spec.memory, "");
    check(spec.stop, "");
}

void ExperimentValidator::follow(const ExperimentEvent& event, const std::string& place) {
    std::visit(Overloaded{[&](const AddVariant& add) { join(add.variant, place); },
                          [&](const RemoveVariant& remove) { leave(remove.name, event.at, place); },
                          [&]<class Setting>(const Set<Setting>& set) { check(set.value, place + "."); }},
               event.change);
}

void ExperimentValidator::join(const VariantSpec& variant, const std::string& place) {
    requireName(place + ".name", variant.name);
    if (!joined_.insert(variant.name).second)
        throw InputError(
            place + ".name",
            fmt::format("the name \"{}\" is taken by another variant; choose a new one", variant.name));
    everyone_.insert(variant.name);
    live_.insert(variant.name);
    requireAtMost(place, live_.size(), limits::liveVariants, "live variants");
    if (variant.prior) validate(*variant.prior, place + ".prior");
    validate(variant.evidence, place + ".evidence");
}

void ExperimentValidator::leave(const std::string& name, UserCount at, const std::string& place) {
    requireLive(name, at, place + ".name");
    if (live_.size() == 1)
        throw InputError(
            place, fmt::format("\"{}\" is the last variant at user {} and cannot be removed; add another first",
                               name, grouped(static_cast<double>(at))));
    live_.erase(name);
}

void ExperimentValidator::requireKnown(const std::string& name, const std::string& place) const {
    if (!everyone_.contains(name)) throw InputError(place, fmt::format("no variant is called \"{}\"", name));
}

void ExperimentValidator::requireLive(const std::string& name, UserCount at, const std::string& place) const {
    requireKnown(name, place);
    if (live_.contains(name)) return;
    throw InputError(
        place,
        fmt::format("the event at user {} is about \"{}\", which {}", grouped(static_cast<double>(at)), name,
                    joined_.contains(name) ? "has been removed by then" : "is not added until later"));
}

void ExperimentValidator::check(Beta prior, const std::string& in) {
    validate(prior, in + "prior");
}

void ExperimentValidator::check(const Policy& policy, const std::string& in) const {
    requireShare(in + "policy.min_share", policy.minShare);
    if (const auto* greedy = std::get_if<EpsilonGreedy>(&policy.rule))
        requireShare(in + "policy.epsilon", greedy->epsilon);
    const auto* fixed = std::get_if<FixedSplit>(&policy.rule);
    if (fixed == nullptr || fixed->weights.empty()) return;
    double total = 0;
    for (const auto& [name, weight] : fixed->weights) {
        requireKnown(name, in + "policy.weights");
        requireRange(fmt::format("{}policy.weights.{}", in, name), weight, 0, limits::weight);
        total += weight;
    }
    if (total == 0) throw InputError(in + "policy.weights", "the weights cannot all be 0");
}

void ExperimentValidator::check(const MemoryRule& memory, const std::string& in) {
    std::visit(Overloaded{[](const RememberAll&) {},
                          [&](const Decay& decay) { requirePositive(in + "memory.rate", decay.rate, 1); },
                          [&](const Window& window) {
                              requireCount(in + "memory.size", window.size, 1, limits::heldOutcomes);
                          },
                          [&](const TimeWindow& window) {
                              requirePositive(in + "memory.days", window.days, limits::days);
                          }},
               memory);
}

void ExperimentValidator::check(const StopRule& rule, const std::string& in) {
    requireCount(in + "stop.check_every", rule.checkEvery, 1);
    requireCount(in + "stop.min_users", rule.minUsers, 0);
    for (const auto& [condition, threshold] : rule.thresholds) {
        const std::string place = fmt::format("{}stop.{}", in, keyOf(condition));
        if (condition != StopCondition::Days) requireShare(place, threshold);
        requirePositive(place, threshold, limits::days);
    }
}

void validate(const ExperimentSpec& spec, std::span<const ExperimentEvent> events) {
    ExperimentValidator validator(spec, {});
    for (std::size_t i = 0; i < events.size(); ++i) validator.follow(events[i], fmt::format("events[{}]", i));
}

} // namespace banditlab
