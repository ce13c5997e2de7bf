#pragma once

#include "ui/editors/change_form.h"

// A form for each kind of Change.
namespace banditlab {

ChangeForm* makeVariantForm();
ChangeForm* makeRemoveForm();
ChangeForm* makeRateForm();
ChangeForm* makeShiftForm();
ChangeForm* makePolicyForm();
ChangeForm* makeMemoryForm();
ChangeForm* makePriorForm();
ChangeForm* makeFeedbackForm();
ChangeForm* makeStopForm();
ChangeForm* makeCyclesForm();
ChangeForm* makeTrafficForm();

/// A form for changes of the same kind as this one.
ChangeForm* makeForm(const Change& change);

} // namespace banditlab
