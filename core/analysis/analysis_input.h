#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/dataset.h"

namespace banditlab {

/// Data with the options that refer to their variants, edited together so that the two stay in step.
struct AnalysisInput {
    Dataset data;
    AnalysisOptions options;

    void addVariant(const std::string& name);
    void removeVariant(std::size_t variant);
    /// Throws InputError if the name is empty or taken.
    void renameVariant(std::size_t variant, const std::string& name);
    /// For data with no breakdown.
    void setTotals(std::size_t variant, const Totals& totals);
    void keepOnlyTotals();
    /// Keeps only the threshold. The other options describe the old experiment, and even the same variants'
    /// names may now count something else.
    void replaceData(Dataset replacement);
};

} // namespace banditlab
