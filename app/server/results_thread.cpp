#include "app/server/results_thread.h"

#include <utility> // Boost.Asio 1.74 needs it, and does not include it

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <nlohmann/json.hpp>

#include "core/import/counts_table.h"
#include "core/service/results.h"
#include "core/tables/table_file.h"

namespace banditlab {

struct ResultsThread::Implementation {
    using Timer = std::chrono::steady_clock;

    struct Cached {
        State state;
        Response response;
        Timer::time_point goodUntil;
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
        const auto start = Implementation::Timer::now();
        Implementation::Cached& cached = implementation_->cache[state->spec.name];
        if (cached.state == state || (start < cached.goodUntil && cached.state->id == state->id))
            return cached.response;
        cached = {state, Response::of(resultsJson(*state))};
        // However hard a large test is polled, it then takes a tenth of this thread at most.
        const auto cost = Implementation::Timer::now() - start;
        if (cost > std::chrono::milliseconds(100)) cached.goodUntil = start + 10 * cost;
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
