#include "app/server/access_guard.h"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>

#include "core/base/input_error.h"

namespace banditlab {
namespace {

constexpr std::size_t shortestToken = 16;

// It takes as long wherever they differ, so that a token cannot be found a letter at a time.
bool hasBearerToken(std::string_view authorization, const std::string& token) {
    constexpr std::string_view scheme = "Bearer ";
    if (!boost::istarts_with(authorization, scheme) || authorization.size() != scheme.size() + token.size())
        return false;
    unsigned difference = 0;
    for (std::size_t i = 0; i < token.size(); ++i)
        difference |= static_cast<unsigned char>(authorization[scheme.size() + i] ^ token[i]);
    return difference == 0;
}

// A web page can have its own name resolve to this machine, but cannot choose the Host that it sends, or leave
// it out.
bool isLocalHost(std::string_view host) {
    if (!host.ends_with(']')) host = host.substr(0, host.rfind(':'));
    return (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string_view::npos) ||
           host.empty() || host == "[::1]" || boost::iequals(host, "localhost");
}

bool isJson(std::string_view type) {
    return boost::iequals(type.substr(0, type.find_first_of("; ")), "application/json");
}

} // namespace

AccessGuard::AccessGuard(std::string trafficToken, std::string adminToken, bool onLoopback)
    : trafficToken_(std::move(trafficToken)), adminToken_(std::move(adminToken)) {
    if (trafficToken_.empty() && adminToken_.empty() && onLoopback) return;
    if (std::min(trafficToken_.size(), adminToken_.size()) < shortestToken || trafficToken_ == adminToken_)
        throw InputError(onLoopback ? "" : "--listen",
                         std::string(onLoopback ? "" : "other machines could reach this address, so ") +
                             "set both BANDITLAB_TRAFFIC_TOKEN and BANDITLAB_ADMIN_TOKEN, to two different "
                             "secrets of at least 16 characters");
}

bool AccessGuard::hasAccess(std::string_view authorization, Access needed) const {
    if (needed == Access::Anyone || hasBearerToken(authorization, adminToken_)) return true;
    return needed == Access::Traffic && hasBearerToken(authorization, trafficToken_);
}

std::optional<Response> AccessGuard::refusal(const Request& request, Access needed) const {
    if (adminToken_.empty() && !isLocalHost(request.host))
        return Response::error(403, "with no tokens set, the Host must be localhost or a loopback address");
    if (!adminToken_.empty() && !hasAccess(request.authorization, needed))
        return Response::error(401, needed == Access::Admin
                                        ? "this needs the admin token, as \"Authorization: Bearer TOKEN\""
                                        : "this needs the traffic token, as \"Authorization: Bearer TOKEN\"");
    // A browser sends this type to another site only if that site agrees first, and this one never does.
    if (request.method == "POST" && !isJson(request.contentType))
        return Response::error(415, "send \"Content-Type: application/json\"");
    return std::nullopt;
}

} // namespace banditlab
