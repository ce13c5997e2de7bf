#pragma once

#include "core/bandit/variant_reading.h"

namespace banditlab {

/// How one user was served.
struct ServedUser {
    Reading before;            ///< the beliefs that the choice was made on; `users` is this user's number
    std::vector<double> draws; ///< the rates drawn from them, in their order; empty if the policy draws none
    Outcome outcome;
};

} // namespace banditlab
