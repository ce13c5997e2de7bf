#pragma once

#include "core/report/descriptions.h"
#include "core/sim/run_view.h"
#include "core/view/sentences.h"

// One run, in sentences.
namespace banditlab {

/// Says who leads. Only the stop rule makes it name a winner.
Headline runHeadline(const RunView& view, UserCount recentWindow = 1'000);
/// How another branch, drawn dashed, has fared on the same users.
std::string rivalSentence(const RunView& view, const RunView& rival, const std::string& name,
                          bool hideTrueRates);
std::string alertText(const Alert& alert, const RunView& view);
/// The same, with the users that it lasted for.
std::string alertHistory(const Alert& alert, const RunView& view);

} // namespace banditlab
