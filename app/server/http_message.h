#pragma once

#include <functional>
#include <string>

#include "core/formats/json_node.h"

// HTTP as the routes see it, with no sockets and no Beast.
namespace banditlab {

struct Request {
    std::string method;
    std::string target;
    std::string host;
    std::string contentType;
    std::string authorization;
    std::string body;
};

struct Response {
    unsigned status = 200;
    std::string body;
    const char* contentType = "application/json";
    std::string allow; ///< the methods that a 405 offers instead

    static Response of(const Json& json, unsigned status = 200);
    static Response error(unsigned status, const std::string& message);
    /// With the status that suits the fault's type.
    static Response error(const std::exception_ptr& fault);
};

/// To be called once, from any thread.
using Reply = std::function<void(Response)>;
using Handler = std::function<void(const Request&, const Reply&)>;

} // namespace banditlab
