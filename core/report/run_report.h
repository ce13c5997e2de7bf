#pragma once

#include "core/report/phrases.h"
#include "core/report/table.h"
#include "core/sim/watched_run.h"

// One run, in sentences and a table.
namespace banditlab {

/// Says who leads. Only the stop rule makes it name a winner.
Headline runHeadline(const RunView& view, UserCount recentWindow = 1'000);
/// How another branch, drawn dashed, has fared on the same users.
std::string rivalSentence(const RunView& view, const RunView& rival, const std::string& name,
                          bool hideTrueRates);
Table runTable(const std::shared_ptr<const RunView>& view);
std::string alertText(const Alert& alert, const RunView& view);
/// The same, with the users that it lasted for.
std::string alertHistory(const Alert& alert, const RunView& view);

} // namespace banditlab
