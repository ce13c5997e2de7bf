#pragma once

#include "app/server/message.h"
#include "core/splitter/splitter.h"

// Assignments, outcomes and events, to and from JSON.
namespace banditlab {

struct Visits {
    std::vector<Splitter::Visit> all;
    bool listed = false; ///< whether they came in a list, even of one
};

/// Throws InputError with the path of the first fault.
Visits readVisits(Splitter::Visit::Kind kind, std::string_view body);

Response answerTo(const Splitter::Order& order, bool listed);

} // namespace banditlab
