#pragma once

#include <chrono>
#include <memory>

#include "app/server/http_message.h"

namespace banditlab {

/// Throws InputError unless it is an IP address.
bool isLoopback(const std::string& address);

/// HTTP/1.1 on one thread.
class Listener {
public:
    /// A client gets `timeout` to send each request, and to take each response. Port 0 takes any that is free.
    Listener(const std::string& address, unsigned short port, std::chrono::milliseconds timeout);
    ~Listener();

    std::string url() const;
    /// Until SIGINT or SIGTERM, and then until the requests in flight have been answered.
    void run(const Handler& handler);

private:
    class Sockets;

    std::unique_ptr<Sockets> sockets_;
};

} // namespace banditlab
