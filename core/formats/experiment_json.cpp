#include "core/formats/experiment_json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/overloaded.h"
#include "core/base/require.h"
#include "core/formats/scenario_words.h"

namespace banditlab {
namespace {

FixedSplit readWeights(const JsonNode& node, const std::vector<std::string>& names) {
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

Policy readPolicy(const JsonNode& node, const std::vector<std::string>& live) {
    Policy policy{words::alternative<Policy::Rule>(node["kind"].oneOf(words::policies))};
    std::visit(Overloaded{[&](FixedSplit& split) {
                              node.allowOnly({"kind", "weights", "min_share"});
                              if (const auto weights = node.find("weights"))
                                  split = readWeights(*weights, live);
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
    auto memory = words::alternative<MemoryRule>(node["kind"].oneOf(words::memories));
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

VariantSpec readVariantSpec(const JsonNode& node) {
    VariantSpec variant{node["name"].text()};
    if (const auto prior = node.find("prior")) variant.prior = readPrior(*prior);
    if (const auto evidence = node.find("evidence")) {
        evidence->allowOnly({"conversions", "visitors"});
        variant.evidence = {(*evidence)["conversions"].number(), (*evidence)["visitors"].number()};
    }
    return variant;
}

ExperimentSpec readExperiment(const JsonNode& node, std::vector<VariantSpec> variants) {
    ExperimentSpec spec{std::move(variants)};
    if (const auto prior = node.find("prior")) spec.prior = readPrior(*prior);
    if (const auto policy = node.find("policy")) spec.policy = readPolicy(*policy, spec.names());
    if (const auto memory = node.find("memory")) spec.memory = readMemory(*memory);
    if (const auto stop = node.find("stop")) spec.stop = readStop(*stop);
    return spec;
}

Json writePrior(Beta prior) {
    return {{"alpha", jsonNumber(prior.alpha)}, {"beta", jsonNumber(prior.beta)}};
}

void put(Json& json, Beta prior) {
    json["prior"] = writePrior(prior);
}

void put(Json& json, const VariantSpec& variant, std::optional<double> rate) {
    json["name"] = variant.name;
    if (rate) json["rate"] = jsonNumber(*rate);
    if (variant.prior) put(json, *variant.prior);
    if (variant.evidence.visitors > 0)
        json["evidence"] = {{"conversions", jsonNumber(variant.evidence.conversions)},
                            {"visitors", jsonNumber(variant.evidence.visitors)}};
}

void put(Json& parent, const Policy& policy) {
    Json& json = parent["policy"] = {{"kind", words::policies[policy.rule.index()]}};
    if (const auto* greedy = std::get_if<EpsilonGreedy>(&policy.rule))
        json["epsilon"] = jsonNumber(greedy->epsilon);
    if (const auto* split = std::get_if<FixedSplit>(&policy.rule))
        for (const auto& [name, weight] : split->weights) json["weights"][name] = jsonNumber(weight);
    putUnlessZero(json, "min_share", policy.minShare);
}

void put(Json& parent, const MemoryRule& memory) {
    Json& json = parent["memory"] = {{"kind", words::memories[memory.index()]}};
    const auto word = [](Clock clock) { return words::clocks[static_cast<std::size_t>(clock)]; };
    std::visit(
        Overloaded{
            [](const RememberAll&) {},
            [&](const Decay& decay) { json.update({{"rate", decay.rate}, {"clock", word(decay.clock)}}); },
            [&](const Window& window) { json.update({{"size", window.size}, {"clock", word(window.clock)}}); },
            [&](const TimeWindow& window) { json["days"] = jsonNumber(window.days); }},
        memory);
}

void put(Json& parent, const StopRule& rule) {
    Json& json = parent["stop"] = {{"check_every", rule.checkEvery}};
    putUnlessZero(json, "min_users", static_cast<double>(rule.minUsers));
    for (const auto& [condition, threshold] : rule.thresholds)
        json[std::string(keyOf(condition))] = jsonNumber(threshold);
    if (rule.ship) json["then"] = "ship";
}

} // namespace banditlab
