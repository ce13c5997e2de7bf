#include "ui/editors/forms.h"

#include "core/base/overloaded.h"

namespace banditlab {

ChangeForm* makeForm(const Change& change) {
    return std::visit(Overloaded{[](const AddSimulatedVariant&) { return makeVariantForm(); },
                                 [](const RemoveVariant&) { return makeRemoveForm(); },
                                 [](const SetRate&) { return makeRateForm(); },
                                 [](const ShiftRates&) { return makeShiftForm(); },
                                 [](const Set<Policy>&) { return makePolicyForm(); },
                                 [](const Set<MemoryRule>&) { return makeMemoryForm(); },
                                 [](const Set<Beta>&) { return makePriorForm(); },
                                 [](const Set<Feedback>&) { return makeFeedbackForm(); },
                                 [](const Set<StopRule>&) { return makeStopForm(); },
                                 [](const Set<Cycles>&) { return makeCyclesForm(); },
                                 [](const Set<Traffic>&) { return makeTrafficForm(); }},
                      change);
}

} // namespace banditlab
