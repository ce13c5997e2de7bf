#include "core/bandit/policy.h"

namespace banditlab {

std::vector<double> FixedSplit::weightsOf(const std::vector<std::string_view>& names) const {
    double total = 0;
    for (const auto& [name, weight] : weights) total += weight;
    std::vector<double> result(names.size(), weights.empty() ? 1 : total / static_cast<double>(weights.size()));
    for (std::size_t i = 0; i < names.size(); ++i)
        if (const auto listed = weights.find(names[i]); listed != weights.end()) result[i] = listed->second;
    return result;
}

} // namespace banditlab
