#pragma once

#include <optional>

#include "app/server/message.h"

namespace banditlab {

enum class Access { Anyone, Traffic, Admin };

/// Decides who may ask for what.
class Guard {
public:
    /// Both tokens or neither. Throws InputError if they would not protect the server.
    Guard(std::string trafficToken, std::string adminToken, bool onLoopback);

    std::optional<Response> refusal(const Request& request, Access needed) const;

private:
    std::string traffic_;
    std::string admin_;
};

} // namespace banditlab
