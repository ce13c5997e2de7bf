#include "app/server/results_thread.h"

#include <utility> // Boost.Asio 1.74 needs it, and does not include it

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <nlohmann/json.hpp>

#include "core/import/counts_table.h"
#include "core/service/results.h"
#include "core/tables/table_file.h"

namespace banditlab {
namespace {

// Results that are costly to work out are kept for a multiple of their cost. However hard a large test is
// polled, it then takes a tenth of this thread at most.
constexpr std::chrono::milliseconds costlyFrom(100);
constexpr int lifetimeOverCost = 10;

} // namespace

struct ResultsThread::Implementation {
    using Clock = std::chrono::steady_clock;

    struct Cached {
        State state;
        Response response;
        Clock::time_point goodUntil;
    };

    std::map<std::string, Cached> cache;
    boost::asio::thread_pool thread{1};
};

ResultsThread::ResultsThread() : implementation_(std::make_unique<Implementation>()) {}

ResultsThread::~ResultsThread() = default;

void ResultsThread::answer(Reply reply, std::function<Response()> work) {
    boost::asio::post(implementation_->thread, [reply = std::move(reply), work = std::move(work)] {
        try {
            reply(work());
        } catch (const std::exception&) {
            reply(Response::error(std::current_exception()));
        }
    });
}

void ResultsThread::results(State state, Reply reply) {
    answer(std::move(reply), [this, state = std::move(state)] {
        const auto start = Implementation::Clock::now();
        Implementation::Cached& cached = implementation_->cache[state->spec.name];
        if (cached.state == state || (start < cached.goodUntil && cached.state->id == state->id))
            return cached.response;
        cached = {state, Response::of(resultsJson(*state))};
        const auto cost = Implementation::Clock::now() - start;
        if (cost > costlyFrom) cached.goodUntil = start + lifetimeOverCost * cost;
        return cached.response;
    });
}

void ResultsThread::forget(const std::string& test) {
    boost::asio::post(implementation_->thread, [this, test] { implementation_->cache.erase(test); });
}

void ResultsThread::counts(State state, Reply reply) {
    answer(std::move(reply), [state = std::move(state)] {
        return Response{200, csvFile(countsTable(state->data)).toStdString(), "text/csv; charset=utf-8"};
    });
}

} // namespace banditlab
