#include "core/stores/redis.h"

#include <fmt/format.h>
#include <hiredis.h>

#include <QRegularExpression>

#include "core/base/input_error.h"
#include "core/service/store.h"

namespace banditlab::redis {
namespace {

constexpr timeval timeout{.tv_sec = 2, .tv_usec = 0};
constexpr int defaultPort = 6379;

Value valueOf(const redisReply& reply) {
    return {reply.str ? std::string(reply.str, reply.len) : "", reply.integer};
}

Reply copyOf(const redisReply& reply) {
    Reply copy{valueOf(reply), {}, reply.type == REDIS_REPLY_ERROR};
    for (std::size_t i = 0; i < reply.elements; ++i) copy.items.push_back(valueOf(*reply.element[i]));
    return copy;
}

} // namespace

// A general URL parser makes what it can of anything: it reads redis://6379 as the address 0.0.24.235, and a
// password with a slash in it as a host and a path.
Address Address::parse(const std::string& url) {
    static const QRegularExpression shape(
        R"(\A(?i:redis)://((?<user>[^:@/?#]*):(?<password>[^/?#]+)@)?)"
        R"((?<host>[\w.-]+|\[[\da-fA-F:.]+\])(:(?<port>\d{1,5}))?(/(?<database>\d{0,9}))?\z)");
    static const QRegularExpression numeric(R"(\A(\d+|0[xX]\w*)(\.(\d*|0[xX]\w*))*\z)");
    static const QRegularExpression dottedQuad(R"(\A((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!\z)|\z)){4}\z)");
    const QRegularExpressionMatch parts = shape.match(QString::fromStdString(url));
    QString host = parts.captured("host");
    const int port = parts.captured("port").isEmpty() ? defaultPort : parts.captured("port").toInt();
    // The URL is left out of every message, since it may hold a password.
    if (!parts.hasMatch() || port < 1 || port > 65'535 ||
        (host.contains(numeric) && !host.contains(dottedQuad)))
        throw InputError(
            "--redis",
            "expected redis://[[user]:password@]host[:port][/database], with no ?options, and with any / ? "
            "or # in the password percent-encoded; for TLS, use a local tunnel");
    const auto decoded = [&](const char* part) {
        return QByteArray::fromPercentEncoding(parts.captured(part).toUtf8()).toStdString();
    };
    return {host.remove('[').remove(']').toStdString(), port, decoded("user"), decoded("password"),
            parts.captured("database").toInt()};
}

Connection::Connection(const std::string& url, std::function<void()> onConnect)
    : address_(Address::parse(url)), onConnect_(std::move(onConnect)), context_(nullptr, redisFree) {
    if (!address_.password.empty()) {
        Command& signIn = signIn_.emplace_back(Command{"AUTH", address_.password});
        if (!address_.user.empty()) signIn.insert(signIn.begin() + 1, address_.user);
    }
    if (address_.database != 0) signIn_.push_back({"SELECT", std::to_string(address_.database)});
}

void Connection::fail(const std::string& why) {
    const std::string message = fmt::format("Redis at {}:{}: {}", address_.host, address_.port, why);
    context_.reset();
    throw StoreDown(message);
}

void Connection::connect() {
    context_.reset(redisConnectWithTimeout(address_.host.c_str(), address_.port, timeout));
    if (!context_) throw std::bad_alloc();
    if (context_->err != 0 || redisSetTimeout(context_.get(), timeout) != REDIS_OK) fail(context_->errstr);
    try {
        for (const Reply& reply : exchange(signIn_))
            if (reply.isError) fail(reply.text);
        onConnect_();
    } catch (...) {
        context_.reset();
        throw;
    }
}

std::vector<Reply> Connection::exchange(const std::vector<Command>& commands) {
    for (const Command& command : commands) {
        std::vector<const char*> words;
        std::vector<std::size_t> lengths;
        for (const std::string& word : command) {
            words.push_back(word.data());
            lengths.push_back(word.size());
        }
        if (redisAppendCommandArgv(context_.get(), static_cast<int>(words.size()), words.data(),
                                   lengths.data()) != REDIS_OK)
            fail(context_->errstr);
    }
    std::vector<Reply> replies;
    while (replies.size() < commands.size()) {
        void* raw = nullptr;
        if (redisGetReply(context_.get(), &raw) != REDIS_OK) fail(context_->errstr);
        const std::unique_ptr<void, void (*)(void*)> owner(raw, freeReplyObject);
        replies.push_back(copyOf(*static_cast<const redisReply*>(raw)));
    }
    return replies;
}

std::vector<Reply> Connection::pipeline(const std::vector<Command>& commands) {
    if (!context_) connect();
    std::vector<Reply> replies = exchange(commands);
    for (const Reply& reply : replies)
        if (reply.isError) fail(reply.text);
    return replies;
}

} // namespace banditlab::redis
