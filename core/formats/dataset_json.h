#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/dataset.h"
#include "core/formats/json_node.h"

// A project's real counts and how they are analysed, as docs/projects.md describes them.
namespace banditlab {

/// These throw InputError. Counts that are still being typed, such as more conversions than visitors, pass.
Dataset readDataset(const JsonNode& node);
AnalysisOptions readAnalysisOptions(const JsonNode& node, std::size_t variants);
/// The files keep the metric's goal among the options.
Goal readGoal(const JsonNode& node);

Json writeDataset(const Dataset& data);
Json writeAnalysisOptions(const AnalysisOptions& options, Goal goal);

} // namespace banditlab
