#include "core/stores/redis.h"

#include <fmt/format.h>
#include <hiredis.h>

#include <QUrl>

#include "core/base/input_error.h"
#include "core/splitter/store.h"

namespace banditlab::redis {
namespace {

constexpr timeval patience{2, 0};

Value valueOf(const redisReply& reply) {
    return {reply.str ? std::string(reply.str, reply.len) : "", reply.integer};
}

Reply copyOf(const redisReply& reply) {
    Reply copy{valueOf(reply), {}, reply.type == REDIS_REPLY_ERROR};
    for (std::size_t i = 0; i < reply.elements; ++i) copy.items.push_back(valueOf(*reply.element[i]));
    return copy;
}

} // namespace

Connection::Connection(const std::string& url, std::function<void()> greet)
    : greet_(std::move(greet)), context_(nullptr, redisFree) {
    const QUrl parts(QString::fromStdString(url));
    // The URL is left out of every message, since it may hold a password.
    if (parts.scheme() != "redis" || parts.host().isEmpty())
        throw InputError(
            "--redis",
            "expected redis://[[user]:password@]host[:port][/database]; for TLS, use a local tunnel");
    host_ = parts.host().toStdString();
    port_ = parts.port(6379);
    if (!parts.password().isEmpty()) {
        Command& signIn = signIn_.emplace_back(Command{"AUTH", parts.password().toStdString()});
        if (!parts.userName().isEmpty()) signIn.insert(signIn.begin() + 1, parts.userName().toStdString());
    }
    if (parts.path().size() > 1) signIn_.push_back({"SELECT", parts.path().mid(1).toStdString()});
}

void Connection::fail(const std::string& why) {
    const std::string message = fmt::format("Redis at {}:{}: {}", host_, port_, why);
    context_.reset();
    throw StoreDown(message);
}

void Connection::connect() {
    context_.reset(redisConnectWithTimeout(host_.c_str(), port_, patience));
    if (!context_) throw std::bad_alloc();
    if (context_->err != 0 || redisSetTimeout(context_.get(), patience) != REDIS_OK) fail(context_->errstr);
    try {
        for (const Reply& reply : exchange(signIn_))
            if (reply.isError) fail(reply.text);
        greet_();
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
