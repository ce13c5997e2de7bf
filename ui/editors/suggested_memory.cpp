#include "ui/editors/suggested_memory.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/view/chart.h"

namespace banditlab {

double roundNear(double size) {
    // Round numbers are about twice apart, so this goes down half a step before it rounds up.
    constexpr double halfStep = 0.7;
    return roundUp(halfStep * size);
}

double suggestedMemory(const FormContext& context) {
    constexpr double fewestEvents = 100; // for each variant, which tells its rate to a tenth
    const double partOfRun = roundNear(std::clamp(static_cast<double>(context.users) / 5, 20.0, 1e6));
    const double rarerOutcome = std::min(context.typicalRate, 1 - context.typicalRate);
    if (rarerOutcome <= 0) return partOfRun;
    const double enough = fewestEvents * static_cast<double>(context.names.size()) / rarerOutcome;
    return std::max(partOfRun, roundUp(std::min<double>(enough, limits::heldOutcomes)));
}

} // namespace banditlab
