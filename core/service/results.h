#pragma once

#include "core/service/odds_check.h"
#include "core/service/running_test.h"
#include "core/view/report.h"
#include "core/view/sentences.h"

namespace banditlab {

inline constexpr auto countsAgainstBelief =
    "These figures rest on all the counts. The policy and its stop rule go by their own belief, which has any "
    "starting evidence and forgets as it was told to.";

/// Who leads by the policy's belief; a winner only once the stop rule has fired, and the split is sound.
Headline testHeadline(const TestState& state);

Report testReport(const std::shared_ptr<const TestState>& state);

/// `analyze`'s JSON, and what docs/server.md adds to it.
Json resultsJson(const TestState& state);

} // namespace banditlab
