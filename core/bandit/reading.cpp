#include "core/bandit/reading.h"

#include <algorithm>

namespace banditlab {

std::vector<Beta> Reading::posteriors() const {
    std::vector<Beta> result(variants.size());
    std::ranges::transform(variants, result.begin(), &VariantReading::posterior);
    return result;
}

std::vector<Counts> Reading::remembered() const {
    std::vector<Counts> result(variants.size());
    std::ranges::transform(variants, result.begin(), &VariantReading::remembered);
    return result;
}

const VariantReading* Reading::find(VariantId id) const {
    const auto found = std::ranges::lower_bound(variants, id, {}, &VariantReading::id);
    return found != variants.end() && found->id == id ? &*found : nullptr;
}

} // namespace banditlab
