#pragma once

#include "app/server/http_message.h"
#include "core/service/service.h"

// Assignments, outcomes and events, to and from JSON.
namespace banditlab {

struct Visits {
    std::vector<Service::Visit> all;
    bool listed = false; ///< whether they came in a list, even of one
};

/// Throws InputError with the path of the first fault.
Visits readVisits(Service::Visit::Kind kind, std::string_view body);

Response answerTo(const Service::Request& request, bool listed);

} // namespace banditlab
