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
    struct Tray {
        std::vector<Splitter::Order> orders;
        std::vector<Served> served;
        std::vector<std::pair<Task, Failed>> tasks;
    };

    void work(const std::stop_token& stop);
    std::exception_ptr attempt(const Task& task);

    Splitter splitter_;
    std::atomic<bool> up_ = true;
    std::mutex mutex_;
    std::condition_variable_any filled_;
    Tray tray_;
    std::jthread thread_; ///< last, so that it ends first
};

} // namespace banditlab
