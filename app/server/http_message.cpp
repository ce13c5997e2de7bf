#include "app/server/http_message.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/service/service.h"

namespace banditlab {

Response Response::of(const Json& json, unsigned status) {
    // A message may quote bytes from the request that are not UTF-8.
    return {status, json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'};
}

Response Response::error(unsigned status, const std::string& message) {
    return of({{"error", message}}, status);
}

Response Response::error(const std::exception_ptr& fault) try {
    std::rethrow_exception(fault);
} catch (const NotFound& missing) {
    return error(404, missing.what());
} catch (const Conflict& clash) {
    return error(409, clash.what());
} catch (const InputError& bad) {
    return error(400, bad.what());
} catch (const StoreDown&) {
    return error(503, "the store is not available; send this again shortly"); // the log says why
} catch (const std::exception& other) {
    fmt::print(stderr, "A request failed: {}\n", other.what());
    return error(500, "the server failed; its log says why");
}

} // namespace banditlab
