#pragma once

#include "core/sim/run_view.h"

namespace banditlab {

/// A variant at one of the view's samples: empty before it joined, and as it ended after it left.
VariantReading readingAt(const RunView& view, const Sample& sample, VariantId variant);

/// The window that the view's trace can measure exactly: `wanted`, rounded up to whole samples.
UserCount measurableWindow(const RunView& view, UserCount wanted);

/// A variant's share of the users in a measurable window that ends at the last trace sample by `users`.
double recentShare(const RunView& view, UserCount users, UserCount window, VariantId variant);

} // namespace banditlab
