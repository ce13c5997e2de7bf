#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "core/service/service.h"

namespace banditlab {

/// The Service's thread. Whatever requests arrive while it is writing share its next write, so the cost of
/// syncing the disk falls as the load rises.
class StoreThread {
public:
    using Served = std::function<void(const Service::Request&)>;
    using Task = std::function<void(Service&)>;
    using Failed = std::function<void(const std::exception_ptr&)>;

    /// Reads every test's journal first.
    explicit StoreThread(std::unique_ptr<Store> store);

    /// The callbacks run on this thread.
    void serve(Service::Request request, Served served);
    void run(Task task, Failed failed);
    bool storeIsUp() const { return up_; }

private:
    using Clock = std::chrono::steady_clock;

    struct QueuedTask {
        Task task;
        Failed failed;
    };
    /// The requests that will share one write, and the tasks that follow it.
    struct RequestQueue {
        std::size_t visits = 0;
        std::vector<Service::Request> requests;
        std::vector<Served> served; ///< for each request
        std::vector<QueuedTask> tasks;
    };

    RequestQueue nextQueue(const std::stop_token& stop, Clock::time_point deadline);
    void work(const std::stop_token& stop);
    std::exception_ptr attempt(const Task& task);

    Service service_;
    std::atomic<bool> up_ = true;
    std::exception_ptr hung_; ///< the failure that stands for every other, until the store is next maintained
    std::mutex mutex_;
    std::condition_variable_any filled_;
    std::deque<RequestQueue> queues_;
    std::jthread thread_; ///< last, so that it ends first
};

} // namespace banditlab
