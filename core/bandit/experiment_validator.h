#pragma once

#include <set>
#include <span>

#include "core/bandit/experiment_spec.h"

namespace banditlab {

/// Follows an experiment through time, since what a change may do depends on those before it. Each check throws
/// InputError with the path of the bad value, as the files spell it. `in` is the start of that path.
class ExperimentValidator {
public:
    /// Checks the start. `joinLater` names the variants that events add, which a setting may mention already.
    ExperimentValidator(const ExperimentSpec& spec, std::span<const std::string> joinLater);

    void follow(const ExperimentEvent& event, const std::string& place);

    void requireKnown(const std::string& name, const std::string& place) const;
    void requireLive(const std::string& name, UserCount at, const std::string& place) const;

private:
    void join(const VariantSpec& variant, const std::string& place);
    void leave(const std::string& name, UserCount at, const std::string& place);
    void check(const Policy& policy, const std::string& in) const;
    static void check(Beta prior, const std::string& in);
    static void check(const MemoryRule& memory, const std::string& in);
    static void check(const StopRule& rule, const std::string& in);

    std::set<std::string> everyone_;
    std::set<std::string> joined_;
    std::set<std::string> live_;
};

/// For an experiment whose settings mention only the variants that have joined. Its events are in order of
/// time.
void validate(const ExperimentSpec& spec, std::span<const ExperimentEvent> events);

} // namespace banditlab
