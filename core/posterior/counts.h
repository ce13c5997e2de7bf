#pragma once

#include <string>

#include "core/posterior/totals.h"

namespace banditlab {

/// The totals of a yes or no: conversions among visitors. Either may be fractional, after decay or attribution.
struct Counts {
    double conversions = 0;
    double visitors = 0;

    static Counts of(const Totals& yesOrNo) { return {yesOrNo.sum, yesOrNo.users}; }
    Totals totals() const { return Totals::ofRate(conversions, visitors); }

    double failures() const { return visitors - conversions; }
    double rate() const { return conversions / visitors; }
    Counts operator+(Counts other) const {
        return {conversions + other.conversions, visitors + other.visitors};
    }
    Counts operator-(Counts other) const {
        return {conversions - other.conversions, visitors - other.visitors};
    }
    bool operator==(const Counts&) const = default;
};

struct NamedCounts {
    std::string name;
    Counts counts;

    bool operator==(const NamedCounts&) const = default;
};

/// Throws InputError, naming `place`.
void validate(Counts counts, const std::string& place);

} // namespace banditlab
