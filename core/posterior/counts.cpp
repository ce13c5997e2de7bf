#include "core/posterior/counts.h"

#include <cmath>

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/base/require.h"

namespace banditlab {

void validate(Counts counts, const std::string& place) {
    requireRange(place + ".visitors", counts.visitors, 0, limits::users);
    requireRange(place + ".conversions", counts.conversions, 0, limits::users);
    if (counts.visitors != std::floor(counts.visitors))
        throw InputError(place, fmt::format("{} visitors is not a whole number", plain(counts.visitors, 15)));
    if (counts.conversions > counts.visitors)
        throw InputError(place, fmt::format("more conversions ({}) than visitors ({}); are the two swapped?",
                                            plain(counts.conversions, 15), grouped(counts.visitors)));
}

} // namespace banditlab
