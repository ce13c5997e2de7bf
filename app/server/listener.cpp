#include "app/server/listener.h"

#include <optional>
#include <utility> // Boost.Asio 1.74 needs it, and does not include it

#include <boost/asio/dispatch.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/limits.h"

namespace banditlab {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using Tcp = asio::ip::tcp;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<Tcp, Executor>;
using Timer = asio::basic_waitable_timer<std::chrono::steady_clock,
                                         asio::wait_traits<std::chrono::steady_clock>, Executor>;

// Once the server is told to end: how long a quiet connection is kept, in case a request is on its way, and how
// long the rest get. Docker kills a container after ten seconds.
constexpr std::chrono::milliseconds idleTimeAtShutdown(200);
constexpr std::chrono::seconds timeToFinish(8);

constexpr std::chrono::milliseconds pauseAfterFailedAccept(100);
constexpr std::size_t drainChunkBytes = 1 << 16;
constexpr unsigned http11 = 11; // as Beast numbers the versions

asio::ip::address addressOf(const std::string& text) {
    beast::error_code error;
    asio::ip::address address = asio::ip::make_address(text, error);
    if (error) throw InputError("--listen " + text, "expected an IP address, such as 127.0.0.1");
    return address;
}

/// Whether it comes from the parser, and not from the socket or from the client's leaving.
bool isMalformedHttp(beast::error_code error) {
    return error && error != http::error::end_of_stream &&
           error.category() == beast::error_code(http::error::bad_method).category();
}

/// One connection. It lives for as long as something is waiting to call it.
class Session : public std::enable_shared_from_this<Session> {
    template <class Step>
    auto then(Step step) {
        return beast::bind_front_handler(step, shared_from_this());
    }

public:
    Session(Socket socket, const Handler& handler, std::chrono::milliseconds timeout)
        : socket_(std::move(socket)), timer_(socket_.get_executor()), handler_(handler), timeout_(timeout) {}

    void start() {
        read();
        checkDeadline({});
    }

    /// Answers the request in hand, if there is one, and then closes.
    void finish() {
        if (!socket_.is_open()) return;
        finishing_ = true;
        timer_.expires_after(idleTimeAtShutdown);
        timer_.async_wait(then(&Session::checkDeadline));
    }

private:
    void renewDeadline() { deadline_ = Timer::clock_type::now() + timeout_; }

    bool isIdle() const { return draining_ || (buffer_.size() == 0 && !parser_->got_some()); }

    // The timer is not reset for each request, which would cost more than many of them do.
    void checkDeadline(beast::error_code error) {
        if (error) return;
        if (Timer::clock_type::now() >= deadline_ || (finishing_ && isIdle())) return close();
        timer_.expires_at(
            std::min(deadline_, Timer::clock_type::now() + (finishing_ ? idleTimeAtShutdown : timeout_)));
        timer_.async_wait(then(&Session::checkDeadline));
    }

    void close() {
        beast::error_code ignored;
        ignored = socket_.close(ignored);
        timer_.cancel();
    }

    void read() {
        renewDeadline();
        parser_.emplace().body_limit(limits::requestBytes);
        http::async_read_header(socket_, buffer_, *parser_, then(&Session::onHeader));
    }

    void onHeader(beast::error_code error, std::size_t /*bytes*/) {
        if (error || parser_->is_done()) return onRequest(error, 0);
        // Some versions of Beast let a stated length past the limit through.
        if (parser_->content_length().value_or(0) > limits::requestBytes)
            return onRequest(http::error::body_limit, 0);
        if (!beast::iequals(parser_->get()[http::field::expect], "100-continue")) return readBody({}, 0);
        outgoing_ = "HTTP/1.1 100 Continue\r\n\r\n";
        asio::async_write(socket_, asio::buffer(outgoing_), then(&Session::readBody));
    }

    void readBody(beast::error_code error, std::size_t /*bytes*/) {
        if (error) return close();
        // Most bodies came with their header, and need no further turn of the loop.
        if (const auto length = parser_->content_length(); length && buffer_.size() >= *length) {
            buffer_.consume(parser_->put(buffer_.data(), error));
            return onRequest(error, 0);
        }
        http::async_read(socket_, buffer_, *parser_, then(&Session::onRequest));
    }

    void onRequest(beast::error_code error, std::size_t /*bytes*/) {
        keepAlive_ = !error && parser_->keep_alive();
        if (error == http::error::body_limit)
            return send(Response::error(413, "a request is limited to 1 MB; send fewer at a time"));
        if (error == http::error::header_limit)
            return send(Response::error(431, "the headers are limited to 8 kB"));
        if (isMalformedHttp(error))
            return send(Response::error(400, "this is not HTTP that can be read: " + error.message()));
        if (error) return close();

        deadline_ = Timer::time_point::max(); // the wait is now ours
        auto& message = parser_->get();
        const auto field = [&](http::field name) { return std::string(message[name]); };
        handler_(
            {std::string(message.method_string()), std::string(message.target()), field(http::field::host),
             field(http::field::content_type), field(http::field::authorization), std::move(message.body())},
            [self = shared_from_this()](Response response) {
                asio::dispatch(self->timer_.get_executor(),
                               [self, sent = std::move(response)] { self->send(sent); });
            });
    }

    void send(const Response& response) {
        keepAlive_ = keepAlive_ && !finishing_;
        http::response<http::string_body> message(http::int_to_status(response.status),
                                                  keepAlive_ ? parser_->get().version() : http11,
                                                  response.body);
        message.set(http::field::content_type, response.contentType);
        message.set("X-Content-Type-Options", "nosniff");
        if (response.status == 401) message.set(http::field::www_authenticate, "Bearer");
        if (response.status == 405) message.set(http::field::allow, response.allow);
        if (response.status == 503) message.set(http::field::retry_after, "1");
        message.keep_alive(keepAlive_);
        message.prepare_payload();
        if (parser_->is_header_done() && parser_->get().method() == http::verb::head) message.body().clear();
        response_ = std::move(message);
        renewDeadline();
        http::async_write(socket_, response_, then(&Session::onSent));
    }

    void onSent(beast::error_code error, std::size_t /*bytes*/) {
        if (!error && keepAlive_) return read();
        if (!error) error = socket_.shutdown(Socket::shutdown_send, error);
        draining_ = true;
        drain(error, 0);
    }

    // Closing on unread bytes would reset the connection, and the client might never see the response.
    void drain(beast::error_code error, std::size_t /*bytes*/) {
        if (error) return close();
        buffer_.clear();
        socket_.async_read_some(buffer_.prepare(drainChunkBytes), then(&Session::drain));
    }

    Socket socket_;
    Timer timer_;
    const Handler& handler_;
    std::chrono::milliseconds timeout_;
    Timer::time_point deadline_;
    beast::flat_buffer buffer_{limits::requestBytes};
    std::optional<http::request_parser<http::string_body>> parser_;
    std::string outgoing_;
    http::response<http::string_body> response_;
    bool keepAlive_ = false;
    bool draining_ = false;
    bool finishing_ = false;
};

} // namespace

class Listener::Sockets {
public:
    Sockets(const Tcp::endpoint& endpoint, std::chrono::milliseconds timeout)
        : acceptor_(context_.get_executor(), endpoint), timeout_(timeout) {}

    Tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }

    void run(const Handler& handler) {
        handler_ = handler;
        for (const int signal : {SIGINT, SIGTERM}) signals_.add(signal);
        signals_.async_wait([this](beast::error_code, int) { context_.stop(); });
        accept({});
        context_.run();

        signals_.clear(); // a second signal ends the process at once
        stopListening();
        for (const std::weak_ptr<Session>& session : sessions_)
            if (const auto open = session.lock()) open->finish();
        context_.restart();
        context_.run_for(timeToFinish);
    }

private:
    // The system has already accepted some connections, and would reset them.
    void stopListening() {
        acceptor_.non_blocking(true);
        for (beast::error_code error; !error;)
            if (Socket socket = acceptor_.accept(error); !error) serve(std::move(socket));
        acceptor_.close();
    }

    void serve(Socket socket) {
        beast::error_code ignored;
        ignored = socket.set_option(Tcp::no_delay(true), ignored);
        const auto session = std::make_shared<Session>(std::move(socket), handler_, timeout_);
        // Ended sessions are swept out only when the list is full, so that it costs little for each.
        if (sessions_.size() == sessions_.capacity()) {
            std::erase_if(sessions_, [](const std::weak_ptr<Session>& old) { return old.expired(); });
            sessions_.reserve(2 * sessions_.size());
        }
        sessions_.push_back(session);
        session->start();
        if (!acceptor_.is_open()) session->finish();
    }

    void accept(beast::error_code /*error*/) {
        if (acceptor_.is_open()) acceptor_.async_accept(beast::bind_front_handler(&Sockets::onAccept, this));
    }

    void onAccept(beast::error_code error, Socket socket) {
        if (error) { // out of descriptors, most likely, until some client leaves
            pause_.expires_after(pauseAfterFailedAccept);
            return pause_.async_wait(beast::bind_front_handler(&Sockets::accept, this));
        }
        serve(std::move(socket));
        accept({});
    }

    Handler handler_;
    asio::io_context context_{1};
    asio::signal_set signals_{context_};
    asio::basic_socket_acceptor<Tcp, Executor> acceptor_;
    Timer pause_{context_};
    std::vector<std::weak_ptr<Session>> sessions_;
    std::chrono::milliseconds timeout_;
};

bool isLoopback(const std::string& address) {
    return addressOf(address).is_loopback();
}

Listener::Listener(const std::string& address, unsigned short port, std::chrono::milliseconds timeout) try
    : sockets_(std::make_unique<Sockets>(Tcp::endpoint(addressOf(address), port), timeout)) {
} catch (const boost::system::system_error& fault) {
    throw std::runtime_error(
        fmt::format("cannot listen on {}, port {}: {}", address, port, fault.code().message()));
}

Listener::~Listener() = default;

std::string Listener::url() const {
    const asio::ip::address address = sockets_->endpoint().address();
    return fmt::format("http://{}:{}",
                       address.is_v6() ? fmt::format("[{}]", address.to_string()) : address.to_string(),
                       sockets_->endpoint().port());
}

void Listener::run(const Handler& handler) {
    sockets_->run(handler);
}

} // namespace banditlab
