#pragma once

#include "core/import/layout_draft.h"

// Chooses the columns of conversions and of visitors.
namespace banditlab {

/// Variants side by side, as in "A visitors, A conversions, B visitors, B conversions". Empty unless there are
/// at least two.
std::vector<ImportOptions::Pair> guessPairs(const LayoutDraft& draft);

/// For variants that are not side by side: fills in the columns of the layout's one source.
void chooseCountColumns(LayoutDraft& draft);

/// Throws InputError if any of them holds identifiers or money.
void requireCounts(const LayoutDraft& draft, const LayoutDraft::Columns& columns);

} // namespace banditlab
