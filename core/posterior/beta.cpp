#include "core/posterior/beta.h"

#include "core/base/limits.h"
#include "core/base/require.h"

namespace banditlab {

void validate(Beta prior, const std::string& place) {
    const std::string remedy = "A prior's alpha and beta both have this range";
    requireRange(place + ".alpha", prior.alpha, limits::smallestPrior, limits::largestPrior, remedy);
    requireRange(place + ".beta", prior.beta, limits::smallestPrior, limits::largestPrior, remedy);
}

} // namespace banditlab
