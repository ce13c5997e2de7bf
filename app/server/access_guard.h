#pragma once

#include <optional>

#include "app/server/http_message.h"

namespace banditlab {

enum class Access { Anyone, Traffic, Admin };

/// Decides who may ask for what.
class AccessGuard {
public:
    /// Both tokens or neither. Throws InputError if they would not protect the server.
    AccessGuard(std::string trafficToken, std::string adminToken, bool onLoopback);

    std::optional<Response> refusal(const Request& request, Access needed) const;

private:
    bool hasAccess(std::string_view authorization, Access needed) const;

    std::string trafficToken_;
    std::string adminToken_;
};

} // namespace banditlab
