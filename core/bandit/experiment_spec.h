#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/bandit/memory_rule.h"
#include "core/bandit/policy.h"
#include "core/bandit/stop_rule.h"

// What an experimenter chooses. It is the same for a rehearsal and for a test on real users.
namespace banditlab {

struct VariantSpec {
    std::string name;
    std::optional<Beta> prior; ///< else the experiment's
    Counts evidence;           ///< what is known when it joins

    bool operator==(const VariantSpec&) const = default;
};

struct ExperimentSpec {
    std::vector<VariantSpec> variants;
    Beta prior;
    Policy policy;
    MemoryRule memory;
    StopRule stop;

    std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (const VariantSpec& variant : variants) all.push_back(variant.name);
        return all;
    }
    bool operator==(const ExperimentSpec&) const = default;
};

struct AddVariant {
    VariantSpec variant;
    bool operator==(const AddVariant&) const = default;
};

struct RemoveVariant {
    std::string name;
    bool operator==(const RemoveVariant&) const = default;
};

/// Replaces one setting whole.
template <class Setting>
struct Set {
    Setting value;
    bool operator==(const Set&) const = default;
};

using ExperimentChange =
    std::variant<AddVariant, RemoveVariant, Set<Policy>, Set<MemoryRule>, Set<Beta>, Set<StopRule>>;

struct ExperimentEvent {
    UserCount at = 0; ///< it happens just before this user is served
    ExperimentChange change;
};

/// A variant's part in an experiment.
struct Member {
    VariantSpec spec;
    UserCount joins = 0;
    std::optional<UserCount> leaves;

    bool liveAt(UserCount user) const { return joins <= user && (!leaves || user < *leaves); }
};

} // namespace banditlab
