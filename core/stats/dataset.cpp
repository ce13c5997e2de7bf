#include "core/stats/dataset.h"

namespace banditlab {

Dataset Dataset::of(std::span<const NamedCounts> totals) {
    Dataset data;
    for (const auto& [name, counts] : totals) {
        data.cells.push_back({.variant = static_cast<Index>(data.variants.size()), .counts = counts});
        data.variants.push_back(name);
    }
    return data;
}

std::vector<NamedCounts> Dataset::totals() const {
    std::vector<NamedCounts> named;
    for (const Counts& counts : sumByVariant(cells, variants.size()))
        named.push_back({variants[named.size()], counts});
    return named;
}

std::vector<Counts> sumByVariant(std::span<const Dataset::Cell> cells, std::size_t variants) {
    std::vector<Counts> sums(variants);
    for (const Dataset::Cell& cell : cells) sums[cell.variant] = sums[cell.variant] + cell.counts;
    return sums;
}

} // namespace banditlab
