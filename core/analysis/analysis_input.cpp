#include "core/analysis/analysis_input.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/require.h"

namespace banditlab {

void AnalysisInput::addVariant(const std::string& name) {
    requireRange("variants", static_cast<double>(data.variants.size() + 1), 1, limits::analysedVariants);
    data.variants.emplace_back();
    renameVariant(data.variants.size() - 1, name);
    if (!options.split.empty()) options.split.push_back(options.split.back());
}

void AnalysisInput::removeVariant(std::size_t variant) {
    if (options.control == data.variants[variant]) options.control.reset();
    if (!options.split.empty())
        options.split.erase(options.split.begin() + static_cast<std::ptrdiff_t>(variant));
    data.removeVariant(variant);
    if (data.variants.empty()) data = {data.metric};
}

void AnalysisInput::renameVariant(std::size_t variant, const std::string& name) {
    requireName("", name);
    if (name != data.variants[variant] && std::ranges::count(data.variants, name) > 0)
        throw InputError("", fmt::format("another variant is called \"{}\"", name));
    if (options.control == data.variants[variant]) options.control = name;
    data.variants[variant] = name;
}

void AnalysisInput::setTotals(std::size_t variant, const Totals& totals) {
    std::vector<NamedTotals> all = data.totals();
    all[variant].totals = totals;
    data = Dataset::of(data.metric, all); // they are no longer a file's totals, so its name and notes go
}

void AnalysisInput::keepOnlyTotals() {
    if (!data.hasBreakdown()) return;
    data.cells = Dataset::of(data.metric, data.totals()).cells;
    data.periods.clear();
    data.segments.clear();
    data.notes.emplace_back("Only the totals were kept, so the verdict cannot allow for dates or segments.");
}

void AnalysisInput::replaceData(Dataset replacement) {
    options = {.threshold = options.threshold};
    data = std::move(replacement);
}

} // namespace banditlab
