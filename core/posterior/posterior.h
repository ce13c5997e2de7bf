#pragma once

#include <functional>
#include <optional>
#include <variant>

#include "core/posterior/beta.h"

namespace banditlab {

/// A belief about the mean of an amount that is never negative. The shape is at least 0.01.
struct Gamma {
    double shape = 1;
    double rate = 1;

    double mean() const { return shape / rate; }
    bool operator==(const Gamma&) const = default;
};

/// A belief about a mean that may have either sign. The deviation is at least a millionth of the centre's size.
struct Normal {
    double centre = 0;
    double deviation = 1;

    double mean() const { return centre; }
    bool operator==(const Normal&) const = default;
};

/// A belief about one variant's true mean. Those that are compared with each other are of one family.
using Posterior = std::variant<Beta, Gamma, Normal>;

/// "Beta", "Gamma" or "Normal".
const char* familyOf(const Posterior& posterior);

double meanOf(const Posterior& posterior);

/// The likeliest value. None where the density has no finite peak.
std::optional<double> modeOf(const Posterior& posterior);

/// The density, as a function of a value strictly inside the support.
std::function<double(double)> densityOf(const Posterior& posterior);

} // namespace banditlab
