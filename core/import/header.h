#pragma once

#include <optional>

#include "core/import/import_options.h"
#include "core/tables/rows.h"

namespace banditlab {

struct Header {
    std::optional<std::size_t> row; ///< among the sample's; none if the table starts with its data
    std::vector<std::string> names; ///< "Column 3" where it has none

    /// The columns that go by this name. An exact match hides those that differ in case or punctuation.
    std::vector<std::size_t> find(const std::string& name) const;
};

/// Finds the header among the first rows, below any title lines.
Header findHeader(std::span<const KeptRow> sample, const ImportOptions& options);

/// The cells that are not blank.
std::size_t filledCells(const Row& row);

} // namespace banditlab
