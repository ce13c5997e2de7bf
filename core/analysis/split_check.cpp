#include "core/analysis/split_check.h"

#include <algorithm>
#include <cmath>

#include "core/posterior/p_values.h"

namespace banditlab {
namespace {

constexpr double mismatchPValue = 0.001;

// Nobody plans a split this close to even that is not even, and a bandit soon leaves it.
constexpr double nearlyEven = 0.15;

} // namespace

bool isNearlyEven(std::span<const Totals> variants) {
    const double even = sumOf(variants).users / static_cast<double>(variants.size());
    return std::ranges::all_of(variants, [even](const Totals& variant) {
        return std::abs(variant.users - even) <= nearlyEven * even;
    });
}

SplitCheck checkSplit(std::span<const Totals> variants, const std::vector<double>& planned) {
    std::vector<double> users;
    for (const Totals& variant : variants) users.push_back(variant.users);
    const double pValue = splitPValue(users, planned.empty() ? std::vector(users.size(), 1.0) : planned);
    const bool off = pValue < mismatchPValue;
    return {.pValue = pValue, .mismatch = off && !planned.empty(), .uneven = off && planned.empty()};
}

} // namespace banditlab
