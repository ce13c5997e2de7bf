#include "core/report/descriptions.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/base/overloaded.h"
#include "core/view/sentences.h"

namespace banditlab {
namespace {

std::string exactPercent(double share) {
    return plain(100 * share) + "%";
}

std::string ramp(UserCount over) {
    return over > 0 ? " over " + counted(static_cast<double>(over), "user") : "";
}

std::string listed(std::vector<std::string> items) {
    constexpr std::size_t mostListed = 12;
    const std::size_t all = items.size();
    items.resize(std::min(all, mostListed));
    if (all > items.size())
        items.push_back(fmt::format("and {} more", grouped(static_cast<double>(all - items.size()))));
    return fmt::format("{}", fmt::join(items, "; "));
}

constexpr Overloaded nameOfChange{
    [](const AddVariant& add) { return "Add " + add.variant.name; },
    [](const AddSimulatedVariant& add) { return "Add " + add.variant.name; },
    [](const RemoveVariant& remove) { return "Remove " + remove.name; },
    [](const SetRate& set) {
        return fmt::format("{} to {}%{}", set.name, plain(100 * set.rate, 3), ramp(set.over));
    },
    [](const ShiftRates& shift) {
        return fmt::format("All rates {} {} pt{}", shift.by < 0 ? "down" : "up",
                           plain(100 * std::abs(shift.by), 3), ramp(shift.over));
    },
    [](const Set<Policy>& set) { return describe(set.value); },
    [](const Set<MemoryRule>& set) { return describe(set.value); },
    [](const Set<Beta>& set) { return "Prior: " + describe(set.value); },
    [](const Set<Feedback>& set) { return "Feedback: " + describe(set.value); },
    [](const Set<StopRule>& set) { return (set.value.ship ? "Ship: " : "Stop: ") + describe(set.value); },
    [](const Set<Cycles>& set) { return "Rates: " + describe(set.value); },
    [](const Set<Traffic>& set) { return "Traffic: " + describe(set.value); }};

} // namespace

std::string betaText(Beta beta) {
    return fmt::format("Beta({}, {})", plain(beta.alpha, 4), plain(beta.beta, 4));
}

std::string describe(const Policy& policy) {
    const std::string rule = std::visit(
        Overloaded{
            [](const Thompson&) -> std::string { return "Thompson sampling"; },
            [](const TopTwo&) -> std::string { return "Top-two sampling"; },
            [](const FixedSplit& split) -> std::string {
                return split.weights.empty() ? "Fixed split" : "Weighted split";
            },
            [](const EpsilonGreedy& greedy) { return "Greedy, exploring " + exactPercent(greedy.epsilon); },
            [](const Ucb1&) -> std::string { return "UCB1"; }},
        policy.rule);
    return policy.minShare > 0 ? fmt::format("{}, {} floor", rule, exactPercent(policy.minShare)) : rule;
}

std::string describe(const MemoryRule& memory) {
    const auto each = [](Clock clock) { return clock == Clock::Variant ? " each" : ""; };
    return std::visit(
        Overloaded{[](const RememberAll&) -> std::string { return "Remember all"; },
                   [&](const Decay& decay) {
                       return fmt::format("Half-life {}{}", plain(decay.halfLife(), 2), each(decay.clock));
                   },
                   [&](const Window& window) {
                       return fmt::format("Window of {}{}", grouped(static_cast<double>(window.size)),
                                          each(window.clock));
                   },
                   [](const TimeWindow& window) { return "Last " + counted(window.days, "day"); }},
        memory);
}

std::string describe(Beta prior) {
    if (prior == uniformPrior) return "Uniform";
    return prior == jeffreysPrior ? "Jeffreys" : betaText(prior);
}

std::string describe(const Feedback& feedback) {
    std::vector<std::string> parts;
    if (feedback.delayMinutes > 0)
        parts.push_back((feedback.delay == Feedback::Delay::Fixed ? "" : "~") +
                        durationText(feedback.delayMinutes) + " late");
    if (feedback.batchMinutes > 0)
        parts.push_back((parts.empty() ? "Every " : "every ") + durationText(feedback.batchMinutes));
    if (feedback.lostShare > 0) parts.push_back(exactPercent(feedback.lostShare) + " lost");
    if (parts.empty()) return "Immediate";
    if (feedback.pendingAsFailures) parts.emplace_back("pending as failures");
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe(StopCondition condition, double threshold) {
    switch (condition) {
    case StopCondition::ProbBest:
        return "the leader's chance to be best reached " + exactPercent(threshold);
    case StopCondition::ExpectedLoss:
        return fmt::format("the leader's expected loss fell to {} pt", plain(100 * threshold));
    case StopCondition::ValueRemaining:
        return "the value remaining fell to " + exactPercent(threshold);
    case StopCondition::TrafficShare:
        return "the leader's share of all traffic reached " + exactPercent(threshold);
    case StopCondition::PValue:
        return "the p-value fell to " + plain(threshold);
    case StopCondition::Days:
        break;
    }
    return counted(threshold, "day") + " had passed";
}

std::string describe(const StopRule& rule) {
    if (rule.thresholds.empty()) return "Never";
    if (rule.thresholds.size() > 1) return fmt::format("Any of {}", rule.thresholds.size());
    const auto [condition, threshold] = *rule.thresholds.begin();
    switch (condition) {
    case StopCondition::ProbBest:
        return fmt::format("At {} chance", exactPercent(threshold));
    case StopCondition::ExpectedLoss:
        return fmt::format("At {} pt loss", plain(100 * threshold));
    case StopCondition::ValueRemaining:
        return fmt::format("At {} value left", exactPercent(threshold));
    case StopCondition::TrafficShare:
        return fmt::format("At {} of traffic", exactPercent(threshold));
    case StopCondition::PValue:
        return "At p ≤ " + plain(threshold);
    case StopCondition::Days:
        break;
    }
    return "After " + counted(threshold, "day");
}

std::string describe(const Cycles& cycles) {
    if (cycles.empty()) return "Steady";
    if (cycles.size() > 1) return fmt::format("{} cycles", cycles.size());
    return cycles.front().periodDays == 7 ? "Weekly cycle" : plain(cycles.front().periodDays, 3) + "-day cycle";
}

std::string describe(const Traffic& traffic) {
    const bool even = std::ranges::min(traffic.weekdays) == std::ranges::max(traffic.weekdays);
    return fmt::format("{}{} a day", even ? "" : "~", plain(traffic.usersPerDay(), 3));
}

std::string describe(const Change& change) {
    return std::visit([](const auto& kind) { return nameOfChange(kind); }, change);
}

std::string describe(const ExperimentEvent& event) {
    return std::visit([](const auto& kind) { return nameOfChange(kind); }, event.change);
}

std::string headStartText(const Scenario& scenario) {
    double visitors = 0;
    for (const VariantSpec& variant : scenario.experiment.variants) visitors += variant.evidence.visitors;
    if (visitors == 0) return {};
    return fmt::format(
        "The policy starts out knowing the outcomes of {}. The less it has left to learn, the less it gives "
        "up.",
        counted(visitors, "earlier visitor"));
}

bool revealsRates(const Change& change) {
    return std::holds_alternative<SetRate>(change) || std::holds_alternative<ShiftRates>(change) ||
           std::holds_alternative<Set<Cycles>>(change);
}

std::string priorText(Beta prior) {
    return describe(prior) == betaText(prior) ? betaText(prior)
                                              : fmt::format("{}: {}", describe(prior), betaText(prior));
}

std::string settingsText(const Scenario& scenario) {
    const ExperimentSpec& experiment = scenario.experiment;
    const World& world = scenario.world;
    return fmt::format("{}. Memory: {}. Feedback: {}. Stop rule: {}. Traffic: {}. Rates: {}. Prior: {}.",
                       describe(experiment.policy), describe(experiment.memory), describe(world.feedback),
                       describe(experiment.stop), describe(world.traffic), describe(world.cycles),
                       priorText(experiment.prior));
}

std::string worldText(const Scenario& scenario, bool hideTrueRates) {
    std::vector<std::string> rates;
    for (std::size_t i = 0; i < scenario.world.rates.size(); ++i)
        rates.push_back(fmt::format("{} {}", mention(scenario.experiment.variants[i].name),
                                    exactPercent(scenario.world.rates[i])));
    std::vector<std::string> events;
    for (const auto& [at, change] : scenario.events)
        if (!hideTrueRates || !revealsRates(change))
            events.push_back(
                fmt::format("at user {}, {:.80}", grouped(static_cast<double>(at)), describe(change)));
    return fmt::format("True rates: {}. Events: {}.", hideTrueRates ? "hidden" : listed(rates),
                       events.empty() ? "none" : listed(events));
}

} // namespace banditlab
