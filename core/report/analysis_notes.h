#pragma once

#include "core/analysis/findings.h"

// What a reader should know before trusting a verdict.
namespace banditlab {

/// The most serious first.
std::vector<std::string> notes(const Findings& findings, const Dataset& data);

/// Why the verdict does not rest on the plain totals, and what they would have said. For adjusted findings.
std::string whyAdjusted(const Findings& findings, const Dataset& data);

/// Names the segments in which the overall leader clearly loses, if there are any.
std::optional<std::string> segmentReversal(const Findings& findings);

/// Names the variant that would win, if only others with a small part of the traffic stand in its way.
std::optional<std::string> heldUpWinner(const Analysis& analysis);

/// A sentence for each reason why some variants take no part in the verdict.
std::vector<std::string> unjudgedNotes(const Analysis& analysis);

/// What was counted, which rows, and which variants were taken out: a sentence for each that is known.
std::vector<std::string> provenanceNotes(const Provenance& provenance);
/// Those, and then how the files were read.
std::vector<std::string> readingNotes(const Dataset& data);

} // namespace banditlab
