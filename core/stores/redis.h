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

/// Connects when it is first used, and again after any failure. Failures throw StoreDown.
class Connection {
public:
    /// `greet` runs on each new connection. Throws InputError for a URL that makes no sense.
    Connection(const std::string& url, std::function<void()> greet);

    /// Sends them all before it reads any reply.
    std::vector<Reply> pipeline(const std::vector<Command>& commands);
    Reply operator()(Command command) { return pipeline({std::move(command)}).front(); }
    /// For `greet`: an error from Redis is a reply here, and not a failure.
    Reply attempt(Command command) { return exchange({std::move(command)}).front(); }

private:
    void connect();
    std::vector<Reply> exchange(const std::vector<Command>& commands);
    [[noreturn]] void fail(const std::string& why);

    std::string host_;
    int port_ = 0;
    std::vector<Command> signIn_;
    std::function<void()> greet_;
    std::unique_ptr<redisContext, void (*)(redisContext*)> context_;
};

} // namespace banditlab::redis
