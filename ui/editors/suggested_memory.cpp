#include "ui/editors/suggested_memory.h"

#include "core/base/limits.h"
#include "core/view/chart.h"

namespace banditlab {

double suggestedMemory(const FormContext& context) {
    constexpr double fewestEvents = 100; // for each variant, which tells its rate to a tenth
    const double partOfRun = roundUp(0.7 * std::clamp(static_cast<double>(context.users) / 5, 20.0, 1e6));
    const double rarerOutcome = std::min(context.typicalRate, 1 - context.typicalRate);
    if (rarerOutcome <= 0) return partOfRun;
    const double enough = fewestEvents * static_cast<double>(context.names.size()) / rarerOutcome;
    return std::max(partOfRun, roundUp(std::min<double>(enough, limits::heldOutcomes)));
}

} // namespace banditlab
