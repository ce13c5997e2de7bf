#include "core/analysis/dataset_edits.h"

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
    if (!options.split.empty())
        options.split.erase(options.split.begin() + static_cast<std::ptrdiff_t>(variant));
    data.removeVariant(variant);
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
    if (!data.hasBreakdown()) return;
    data.cells = Dataset::of(data.totals()).cells;
    data.periods.clear();
    data.segments.clear();
    data.notes.emplace_back("Only the totals were kept, so the verdict cannot allow for dates or segments.");
}

void Experiment::replaceData(Dataset replacement) {
    options = {.threshold = options.threshold};
    options.goal = replacement.provenance.usualGoal;
    data = std::move(replacement);
}

} // namespace banditlab
