#include "core/analysis/dataset.h"

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/base/number_text.h"

namespace banditlab {

void Provenance::noteRemoved(const std::string& variant, double visitors) {
    if (visitors == 0) return;
    removed.push_back(fmt::format("\"{}\" ({})", variant, banditlab::counted(visitors, "visitor")));
}

Dataset Dataset::of(Metric metric, const std::vector<NamedTotals>& totals) {
    Dataset data{std::move(metric)};
    for (const NamedTotals& variant : totals) {
        data.cells.push_back({.variant = static_cast<Index>(data.variants.size()), .totals = variant.totals});
        data.variants.push_back(variant.name);
    }
    return data;
}

Dataset Dataset::ofCounts(const std::vector<NamedCounts>& counts, Goal goal) {
    std::vector<NamedTotals> totals;
    for (const NamedCounts& variant : counts) totals.push_back({variant.name, variant.counts.totals()});
    return of({.goal = goal}, totals);
}

std::vector<NamedTotals> Dataset::totals() const {
    std::vector<NamedTotals> named;
    for (const Totals& sum : sumByVariant(cells, variants.size()))
        named.push_back({variants[named.size()], sum});
    return named;
}

void Dataset::removeVariant(std::size_t variant) {
    provenance.noteRemoved(variants[variant], sumByVariant(cells, variants.size())[variant].users);
    variants.erase(variants.begin() + static_cast<std::ptrdiff_t>(variant));
    std::erase_if(cells, [variant](const Cell& cell) { return cell.variant == variant; });
    for (Cell& cell : cells)
        if (cell.variant > variant) --cell.variant;
}

std::vector<Dataset::Cell> sumOverSegments(std::span<const Dataset::Cell> cells) {
    std::map<std::pair<Dataset::Index, Dataset::Index>, Totals> sums;
    for (const Dataset::Cell& cell : cells) sums[{cell.variant, cell.period}] += cell.totals;
    std::vector<Dataset::Cell> merged;
    for (const auto& [key, totals] : sums) merged.push_back({key.first, key.second, Dataset::none, totals});
    return merged;
}

std::vector<Totals> sumByVariant(std::span<const Dataset::Cell> cells, std::size_t variants) {
    std::vector<Totals> sums(variants);
    for (const Dataset::Cell& cell : cells) sums[cell.variant] += cell.totals;
    return sums;
}

} // namespace banditlab
