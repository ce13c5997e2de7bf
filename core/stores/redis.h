#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

struct redisContext; // NOLINT(readability-identifier-naming): hiredis's own name

// Just enough of hiredis.
namespace banditlab::redis {

using Command = std::vector<std::string>;

struct Value {
    std::string text;
    long long number = 0;
};

/// No command here answers with lists inside lists.
struct Reply : Value {
    std::vector<Value> items;
    bool isError = false;
};

struct Address {
    std::string host;
    int port = 0;
    std::string user;
    std::string password;
    int database = 0;

    /// Throws InputError for anything but redis://[[user]:password@]host[:port][/database].
    static Address parse(const std::string& url);
    bool operator==(const Address&) const = default;
};

/// Connects when it is first used, and again after any failure. Failures throw StoreDown.
class Connection {
public:
    /// `onConnect` runs on each new connection. Throws InputError for a URL that makes no sense.
    Connection(const std::string& url, std::function<void()> onConnect);

    /// Sends them all before it reads any reply.
    std::vector<Reply> pipeline(const std::vector<Command>& commands);
    Reply operator()(Command command) { return pipeline({std::move(command)}).front(); }
    /// For `onConnect`: an error from Redis is a reply here, and not a failure.
    Reply attempt(Command command) { return exchange({std::move(command)}).front(); }

private:
    void connect();
    std::vector<Reply> exchange(const std::vector<Command>& commands);
    [[noreturn]] void fail(const std::string& why);

    Address address_;
    std::vector<Command> signIn_;
    std::function<void()> onConnect_;
    std::unique_ptr<redisContext, void (*)(redisContext*)> context_;
};

} // namespace banditlab::redis
