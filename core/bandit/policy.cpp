#include "core/bandit/policy.h"

namespace banditlab {

double FixedSplit::weightOf(const std::string& name) const {
    if (const auto listed = weights.find(name); listed != weights.end()) return listed->second;
    double total = 0;
    for (const auto& [other, weight] : weights) total += weight;
    return weights.empty() ? 1 : total / static_cast<double>(weights.size());
}

} // namespace banditlab
