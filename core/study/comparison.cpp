#include "core/study/comparison.h"

#include "core/sim/validation.h"

namespace banditlab {

void Comparison::forgetBranch(std::size_t branch) {
    std::erase_if(contenders, [branch](const Contender& contender) { return contender.branch == branch; });
    for (Contender& contender : contenders)
        if (contender.branch > branch) --*contender.branch;
    if (base == branch) base = 0;
    if (base > branch) --base;
}

Scenario withSettings(Scenario scenario, const std::vector<Change>& changes) {
    for (const Change& change : changes) {
        applySetting(change, scenario);
        std::erase_if(scenario.events,
                      [&](const Event& event) { return event.change.index() == change.index(); });
    }
    return validated(std::move(scenario));
}

} // namespace banditlab
