#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/analysis.h"

// Which variants a chart shows, where there are too many to show all.
namespace banditlab {

/// A chart shows this many variants, and groups or leaves out the rest.
inline constexpr std::size_t mostChartedVariants = 12;

/// Says that only some of so many variants are drawn.
std::string subsetCaption(std::size_t variants);

/// The variants from the likeliest to be best on.
std::vector<std::size_t> byChance(const Analysis& analysis);

/// Up to `most` variants, in their own order: the control, the leaders, and then those with most visitors.
std::vector<std::size_t> variantsThatMatter(const Analysis& analysis, std::size_t most);

/// Its place among those that are charted, so that no two of them share a colour. None if it is not.
std::optional<std::size_t> colourOf(const std::vector<std::size_t>& charted, std::size_t variant);

} // namespace banditlab
