#pragma once

#include "core/import/layout_draft.h"

// Chooses where the variants' names come from.
namespace banditlab {

/// Whether a value of --variant is @sheet or @file, and so no column.
bool standsForATitle(const std::string& name);

/// Fills in the layout's variant columns. Returns the sheet's or the file's name, if that is the variant's or
/// the start of it.
std::optional<std::string> chooseVariantColumns(LayoutDraft& draft, bool severalFiles);

} // namespace banditlab
