#include "core/sim/validation.h"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "core/base/checks.h"
#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/base/overloaded.h"
#include "core/sim/held_outcomes.h"

namespace banditlab {
namespace {

constexpr double mostDays = 1e6;
constexpr double mostMinutes = 1e8;

void requireUsers(const std::string& place, UserCount value, UserCount low, UserCount high = limits::users) {
    requireRange(place, static_cast<double>(value), static_cast<double>(low), static_cast<double>(high));
}

void requireShare(const std::string& place, double value) {
    requireRange(
        place, value, 0, 1,
        value > 1 && value <= 100 ? fmt::format("Write {}% as {}", plain(value), plain(value / 100, 8)) : "");
}

void requirePositive(const std::string& place, double value, double high) {
    if (!(value > 0)) throw InputError(place, plain(value) + " is out of range: it must be above 0");
    requireRange(place, value, 0, high);
}

void requireAtMost(const std::string& place, std::size_t count, std::size_t limit, std::string_view things) {
    if (count > limit)
        throw InputError(
            place, fmt::format("{} {} are past the limit of {}", grouped(static_cast<double>(count)), things,
                               grouped(static_cast<double>(limit))));
}

/// Follows the scenario through time, since what an event may do depends on those before it.
class Walk {
public:
    explicit Walk(const Scenario& scenario) : users_(scenario.users), settings_(scenario.settings) {
        for (const VariantSpec& variant : scenario.variants) everyone_.insert(variant.name);
        for (const Event& event : scenario.events)
            if (const auto* added = std::get_if<AddVariant>(&event.change))
                everyone_.insert(added->variant.name);

        if (scenario.variants.empty()) throw InputError("variants", "a scenario needs at least one variant");
        requireAtMost("variants", scenario.variants.size(), limits::liveVariants, "variants");
        for (const VariantSpec& variant : scenario.variants)
            join(variant, fmt::format("variants[{}]", live_.size()));
        std::apply([this](const auto&... setting) { (check(setting, ""), ...); },
                   std::tie(settings_.traffic, settings_.prior, settings_.policy, settings_.memory,
                            settings_.feedback, settings_.stop, settings_.cycles));
        checkHeldOutcomes("memory.days", "feedback");
    }

    void step(const Event& event, const std::string& place) {
        at_ = event.at;
        requireUsers(place + ".at", event.at, 0);
        std::visit(Overloaded{[&](const AddVariant& add) { join(add.variant, place); },
                              [&](const RemoveVariant& remove) { leave(remove.name, place); },
                              [&](const SetRate& set) {
                                  requireLive(set.name, place + ".name");
                                  requireShare(place + ".rate", set.rate);
                                  requireUsers(place + ".over", set.over, 0);
                              },
                              [&](const ShiftRates& shift) {
                                  requireRange(place + ".by", shift.by, -1, 1);
                                  requireUsers(place + ".over", shift.over, 0);
                              },
                              [&]<class Setting>(const Set<Setting>& set) {
                                  check(set.value, place + ".");
                                  settings_.get<Setting>() = set.value;
                                  checkHeldOutcomes(place, place);
                              }},
                   event.change);
    }

private:
    void join(const VariantSpec& variant, const std::string& place) {
        requireName(place + ".name", variant.name);
        if (!joined_.insert(variant.name).second)
            throw InputError(
                place + ".name",
                fmt::format("the name \"{}\" is taken by another variant; choose a new one", variant.name));
        live_.insert(variant.name);
        requireAtMost(place, live_.size(), limits::liveVariants, "live variants");
        requireShare(place + ".rate", variant.rate);
        if (variant.prior) validate(*variant.prior, place + ".prior");
        validate(variant.evidence, place + ".evidence");
    }

    void leave(const std::string& name, const std::string& place) {
        requireLive(name, place + ".name");
        if (live_.size() == 1)
            throw InputError(
                place,
                fmt::format("\"{}\" is the last variant at user {} and cannot be removed; add another first",
                            name, grouped(static_cast<double>(at_))));
        live_.erase(name);
    }

    void requireKnown(const std::string& name, const std::string& place) const {
        if (!everyone_.contains(name))
            throw InputError(place, fmt::format("no variant is called \"{}\"", name));
    }

    void requireLive(const std::string& name, const std::string& place) const {
        requireKnown(name, place);
        if (live_.contains(name)) return;
        throw InputError(
            place, fmt::format(
                       "the event at user {} is about \"{}\", which {}", grouped(static_cast<double>(at_)),
                       name, joined_.contains(name) ? "has been removed by then" : "is not added until later"));
    }

    static void check(const Traffic& traffic, const std::string& in) {
        requireRange(in + "users_per_hour", traffic.usersPerHour, 0.001, 1e9);
        for (std::size_t day = 0; day < traffic.weekdays.size(); ++day)
            requireRange(fmt::format("{}weekday_traffic[{}]", in, day), traffic.weekdays[day], 0, 1e12);
        if (std::ranges::max(traffic.weekdays) < 1e-12)
            throw InputError(in + "weekday_traffic", "at least one day needs some traffic");
    }

    static void check(Beta prior, const std::string& in) { validate(prior, in + "prior"); }

    void check(const Policy& policy, const std::string& in) const {
        requireShare(in + "policy.min_share", policy.minShare);
        if (const auto* greedy = std::get_if<EpsilonGreedy>(&policy.rule))
            requireShare(in + "policy.epsilon", greedy->epsilon);
        const auto* fixed = std::get_if<FixedSplit>(&policy.rule);
        if (fixed == nullptr || fixed->weights.empty()) return;
        double total = 0;
        for (const auto& [name, weight] : fixed->weights) {
            requireKnown(name, in + "policy.weights");
            requireRange(fmt::format("{}policy.weights.{}", in, name), weight, 0, 1e12);
            total += weight;
        }
        if (total == 0) throw InputError(in + "policy.weights", "the weights cannot all be 0");
    }

    static void check(const MemoryRule& memory, const std::string& in) {
        std::visit(Overloaded{[](const RememberAll&) {},
                              [&](const Decay& decay) { requirePositive(in + "memory.rate", decay.rate, 1); },
                              [&](const Window& window) {
                                  requireUsers(in + "memory.size", window.size, 1, limits::heldOutcomes);
                              },
                              [&](const TimeWindow& window) {
                                  requirePositive(in + "memory.days", window.days, mostDays);
                              }},
                   memory);
    }

    static void check(const Feedback& feedback, const std::string& in) {
        requireRange(in + "feedback.delay_minutes", feedback.delayMinutes, 0, mostMinutes);
        requireRange(in + "feedback.batch_minutes", feedback.batchMinutes, 0, mostMinutes);
        requireShare(in + "feedback.lost_share", feedback.lostShare);
    }

    static void check(const StopRule& rule, const std::string& in) {
        requireUsers(in + "stop.check_every", rule.checkEvery, 1);
        requireUsers(in + "stop.min_users", rule.minUsers, 0);
        for (const auto& [condition, threshold] : rule.thresholds) {
            const std::string place = fmt::format("{}stop.{}", in, keyOf(condition));
            if (condition != StopCondition::Days) requireShare(place, threshold);
            requirePositive(place, threshold, mostDays);
        }
    }

    void check(const Cycles& cycles, const std::string& in) const {
        requireAtMost(in + "cycles", cycles.size(), limits::cycles, "cycles");
        for (std::size_t i = 0; i < cycles.size(); ++i) {
            const std::string place = fmt::format("{}cycles[{}]", in, i);
            if (cycles[i].name) requireKnown(*cycles[i].name, place + ".name");
            requireRange(place + ".amplitude", cycles[i].amplitude, -1, 1);
            requireRange(place + ".period_days", cycles[i].periodDays, 0.001, mostDays);
        }
    }

    // Days and minutes become outcomes held in memory only once the traffic is known.
    void checkHeldOutcomes(const std::string& windowPlace, const std::string& feedbackPlace) {
        const auto requireHeld = [&](const std::string& place, double held, std::string_view things) {
            requireAtMost(place, static_cast<std::size_t>(std::min(held, static_cast<double>(users_))),
                          limits::heldOutcomes, things);
        };
        held_.follow(settings_);
        requireHeld(windowPlace, held_.inTimeWindow(), "outcomes in a window");
        requireHeld(feedbackPlace, held_.pending(), "outcomes pending at once");
    }

    UserCount users_;
    UserCount at_ = 0;
    Settings settings_;
    HeldOutcomes held_;
    std::set<std::string> everyone_;
    std::set<std::string> joined_;
    std::set<std::string> live_;
};

} // namespace

Scenario validated(Scenario scenario) {
    requireUsers("users", scenario.users, 1);
    requireUsers("run", scenario.run, 0, limits::runs - 1);
    requireAtMost("events", scenario.events.size(), limits::events, "events");
    std::vector<std::size_t> order(scenario.events.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return scenario.events[i].at; });

    Walk walk(scenario);
    for (const std::size_t i : order) walk.step(scenario.events[i], fmt::format("events[{}]", i));
    std::ranges::stable_sort(scenario.events, {}, &Event::at);
    return scenario;
}

} // namespace banditlab
