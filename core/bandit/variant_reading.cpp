#include "core/bandit/variant_reading.h"

#include <algorithm>

namespace banditlab {

std::vector<Beta> Reading::betas() const {
    std::vector<Beta> result(variants.size());
    std::ranges::transform(variants, result.begin(), &VariantReading::posterior);
    return result;
}

std::vector<Posterior> Reading::posteriors() const {
    std::vector<Posterior> result(variants.size());
    std::ranges::transform(variants, result.begin(), &VariantReading::posterior);
    return result;
}

std::vector<Totals> Reading::remembered() const {
    std::vector<Totals> result;
    result.reserve(variants.size());
    for (const VariantReading& variant : variants) result.push_back(variant.remembered.totals());
    return result;
}

std::optional<std::size_t> Reading::leaderWithData() const {
    return banditlab::leaderWithData(posteriors(), remembered(), Metric());
}

const VariantReading* Reading::find(VariantId id) const {
    const auto found = std::ranges::lower_bound(variants, id, {}, &VariantReading::id);
    return found != variants.end() && found->id == id ? &*found : nullptr;
}

} // namespace banditlab
