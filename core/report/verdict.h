#pragma once

#include "core/analysis/findings.h"
#include "core/view/sentences.h"

// Findings in a sentence or two.
namespace banditlab {

Headline verdict(const Findings& findings);
Headline splitMismatch();
/// The split that Thompson sampling would use now.
std::string nextStep(const Analysis& analysis);

} // namespace banditlab
