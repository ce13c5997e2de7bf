#pragma once

#include "core/bandit/experiment_spec.h"
#include "core/formats/json_node.h"

// The part of the scenario format that a test on the server shares. The readers throw InputError, and leave the
// values to be validated.
namespace banditlab {

/// In any of its spellings.
Beta readPrior(const JsonNode& node);
/// `live` holds the variants' names, in the order that a list of weights follows.
Policy readPolicy(const JsonNode& node, const std::vector<std::string>& live);
MemoryRule readMemory(const JsonNode& node);
StopRule readStop(const JsonNode& node);
/// The caller says which other keys the node may have.
VariantSpec readVariantSpec(const JsonNode& node);
/// These variants, with the settings that the node has.
ExperimentSpec readExperiment(const JsonNode& node, std::vector<VariantSpec> variants);

Json writePrior(Beta prior);

// Each of these adds its own keys to an object.
void put(Json& json, Beta prior);
void put(Json& parent, const Policy& policy);
void put(Json& parent, const MemoryRule& memory);
void put(Json& parent, const StopRule& rule);
/// Only a simulated variant has a true rate.
void put(Json& json, const VariantSpec& variant, std::optional<double> rate);
template <class Setting>
void putUnlessDefault(Json& json, const Setting& setting) {
    if (setting != Setting()) put(json, setting);
}

} // namespace banditlab
