#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "core/splitter/splitter.h"

namespace banditlab {

/// The Splitter's thread. Whatever orders arrive while it is writing share its next write, so the cost of
/// syncing the disk falls as the load rises.
class Desk {
public:
    using Served = std::function<void(const Splitter::Order&)>;
    using Task = std::function<void(Splitter&)>;
    using Failed = std::function<void(const std::exception_ptr&)>;

    /// Reads every test's journal first.
    explicit Desk(std::unique_ptr<Store> store);

    /// The callbacks run on the desk's thread.
    void serve(Splitter::Order order, Served served);
    void run(Task task, Failed failed);
    bool storeIsUp() const { return up_; }

private:
    using Timer = std::chrono::steady_clock;

    struct Tray {
        std::size_t visits = 0;
        std::vector<Splitter::Order> orders;
        std::vector<Served> served;
        std::vector<std::pair<Task, Failed>> tasks;
    };

    Tray nextTray(const std::stop_token& stop, Timer::time_point deadline);
    void work(const std::stop_token& stop);
    std::exception_ptr attempt(const Task& task);

    Splitter splitter_;
    std::atomic<bool> up_ = true;
    std::exception_ptr hung_; ///< the failure that stands for every other, until the store is next tended
    std::mutex mutex_;
    std::condition_variable_any filled_;
    std::deque<Tray> trays_;
    std::jthread thread_; ///< last, so that it ends first
};

} // namespace banditlab
