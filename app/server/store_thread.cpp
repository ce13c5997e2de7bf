#include "app/server/store_thread.h"

#include <fmt/format.h>

namespace banditlab {
namespace {

constexpr std::chrono::milliseconds maintenanceInterval(500);
// So that one write takes a fraction of a second, however many large requests come at once.
constexpr std::size_t mostVisitsInOneWrite = 20'000;

} // namespace

StoreThread::StoreThread(std::unique_ptr<Store> store) : service_(std::move(store)) {
    // Reads every journal now, so that no request waits for one.
    service_.names();
    thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void StoreThread::serve(Service::Request request, Served served) {
    const std::scoped_lock lock(mutex_);
    if (queues_.empty() || queues_.back().visits >= mostVisitsInOneWrite) queues_.emplace_back();
    RequestQueue& queue = queues_.back();
    queue.visits += request.visits.size();
    queue.requests.push_back(std::move(request));
    queue.served.push_back(std::move(served));
    filled_.notify_one();
}

void StoreThread::run(Task task, Failed failed) {
    const std::scoped_lock lock(mutex_);
    if (queues_.empty()) queues_.emplace_back();
    queues_.back().tasks.push_back({std::move(task), std::move(failed)});
    filled_.notify_one();
}

std::exception_ptr StoreThread::attempt(const Task& task) {
    // If each request waited for a store that hangs, the queue would only grow.
    if (hung_) return hung_;
    const Clock::time_point start = Clock::now();
    try {
        task(service_);
        return nullptr;
    } catch (const StoreDown& fault) {
        if (up_.exchange(false)) fmt::print(stderr, "The store is down. {}\n", fault.what());
        if (Clock::now() - start > maintenanceInterval) hung_ = std::current_exception();
        return std::current_exception();
    } catch (const std::exception&) {
        return std::current_exception();
    }
}

StoreThread::RequestQueue StoreThread::nextQueue(const std::stop_token& stop, Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    if (!filled_.wait_until(lock, stop, deadline, [this] { return !queues_.empty(); })) return {};
    RequestQueue queue = std::move(queues_.front());
    queues_.pop_front();
    return queue;
}

void StoreThread::work(const std::stop_token& stop) {
    for (Clock::time_point nextMaintenance; !stop.stop_requested();) {
        RequestQueue queue = nextQueue(stop, nextMaintenance);
        if (Clock::now() >= nextMaintenance) {
            hung_ = nullptr;
            const bool maintained = attempt(&Service::maintain) == nullptr;
            if (maintained && !up_.exchange(true)) fmt::print(stderr, "The store is back.\n");
            nextMaintenance = Clock::now() + maintenanceInterval;
        }
        const std::exception_ptr fault =
            queue.requests.empty() ? nullptr
                                   : attempt([&](Service& service) { service.serve(queue.requests); });
        for (std::size_t i = 0; i < queue.requests.size(); ++i) {
            if (fault) queue.requests[i].fault = fault;
            queue.served[i](queue.requests[i]);
        }
        for (const auto& [task, failed] : queue.tasks)
            if (const std::exception_ptr why = attempt(task)) failed(why);
    }
}

} // namespace banditlab
