#pragma once

#include "ui/editors/change_form.h"

namespace banditlab {

/// The nearest of 1, 2 and 5 times a power of ten, roughly.
double roundNear(double size);

/// The outcomes that a memory rule starts out keeping, as a round number. About a fifth of the run follows a
/// change well. But it is conversions that tell variants apart, so where those are rare it is more.
double suggestedMemory(const FormContext& context);

} // namespace banditlab
