#include "core/analysis/dataset.h"

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/base/number_text.h"

namespace banditlab {

void Provenance::noteRemoved(const NamedCounts& variant) {
    if (variant.counts.visitors == 0) return;
    removed.push_back(
        fmt::format("\"{}\" ({})", variant.name, banditlab::counted(variant.counts.visitors, "visitor")));
}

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

void Dataset::removeVariant(std::size_t variant) {
    provenance.noteRemoved(totals()[variant]);
    variants.erase(variants.begin() + static_cast<std::ptrdiff_t>(variant));
    std::erase_if(cells, [variant](const Cell& cell) { return cell.variant == variant; });
    for (Cell& cell : cells) cell.variant -= cell.variant > variant ? 1 : 0;
}

std::vector<Dataset::Cell> sumOverSegments(std::span<const Dataset::Cell> cells) {
    std::map<std::pair<Dataset::Index, Dataset::Index>, Counts> sums;
    for (const Dataset::Cell& cell : cells) {
        Counts& sum = sums[{cell.variant, cell.period}];
        sum = sum + cell.counts;
    }
    std::vector<Dataset::Cell> merged;
    for (const auto& [key, counts] : sums) merged.push_back({key.first, key.second, Dataset::none, counts});
    return merged;
}

std::vector<Counts> sumByVariant(std::span<const Dataset::Cell> cells, std::size_t variants) {
    std::vector<Counts> sums(variants);
    for (const Dataset::Cell& cell : cells) sums[cell.variant] = sums[cell.variant] + cell.counts;
    return sums;
}

} // namespace banditlab
