#pragma once

#include <string>
#include <string_view>

// Text that stands where a variant's name should, and is not one.
namespace banditlab {

/// What an analytics tool writes for users who were in no one variant, such as (not set).
bool isPlaceholder(std::string_view name);
/// None, null, false and the like: a variant in some exports, and "not enrolled" in others.
bool mayMeanNotEnrolled(std::string_view name);

/// Whether the whole cell is a label such as "Total", "Grand total" or "Total: account".
bool isTotalLabel(std::string_view text);

/// Words that are a summary where a variant's name should be, though elsewhere they may be data.
bool isSummaryLabel(std::string_view text);

/// A name that would be taken for a total or a blank gets an apostrophe, as one that looks like a formula does.
std::string markedAsName(const std::string& name);
/// Takes off either of those apostrophes, and no other.
std::string withoutMark(std::string name);

} // namespace banditlab
