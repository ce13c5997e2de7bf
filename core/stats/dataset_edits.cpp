#include "core/stats/dataset_edits.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/checks.h"
#include "core/base/input_error.h"
#include "core/base/limits.h"

namespace banditlab {

void Experiment::addVariant(const std::string& name) {
    requireRange("variants", static_cast<double>(data.variants.size() + 1), 1, limits::analysedVariants);
    data.variants.emplace_back();
    renameVariant(data.variants.size() - 1, name);
    if (!options.split.empty()) options.split.push_back(options.split.back());
}

void Experiment::removeVariant(std::size_t variant) {
    if (options.control == data.variants[variant]) options.control.reset();
    const auto at = static_cast<std::ptrdiff_t>(variant);
    if (!options.split.empty()) options.split.erase(options.split.begin() + at);
    data.variants.erase(data.variants.begin() + at);
    std::erase_if(data.cells, [variant](const Dataset::Cell& cell) { return cell.variant == variant; });
    for (Dataset::Cell& cell : data.cells) cell.variant -= cell.variant > variant ? 1 : 0;
    if (data.variants.empty()) data = {};
}

void Experiment::renameVariant(std::size_t variant, const std::string& name) {
    requireName("", name);
    if (name != data.variants[variant] && std::ranges::count(data.variants, name) > 0)
        throw InputError("", fmt::format("another variant is called \"{}\"", name));
    if (options.control == data.variants[variant]) options.control = name;
    data.variants[variant] = name;
}

void Experiment::setCounts(std::size_t variant, Counts counts) {
    std::vector<NamedCounts> totals = data.totals();
    totals[variant].counts = counts;
    data = Dataset::of(totals); // they are no longer a file's counts, so its name and notes go
}

void Experiment::keepOnlyTotals() {
    data = Dataset::of(data.totals());
}

void Experiment::replaceData(Dataset replacement) {
    if (replacement.variants != data.variants) options.split.clear();
    if (std::ranges::count(replacement.variants, options.control) == 0) options.control.reset();
    data = std::move(replacement);
}

} // namespace banditlab
