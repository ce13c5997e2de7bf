#include "app/server/desk.h"

#include <fmt/format.h>

namespace banditlab {

Desk::Desk(std::unique_ptr<Store> store) : splitter_(std::move(store)) {
    for (const std::string& name : splitter_.names())
        if (attempt([&](Splitter& splitter) { splitter.state(name); }))
            fmt::print(stderr, "The test {} cannot be read yet.\n", name);
    thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void Desk::serve(Splitter::Order order, Served served) {
    const std::scoped_lock lock(mutex_);
    tray_.orders.push_back(std::move(order));
    tray_.served.push_back(std::move(served));
    filled_.notify_one();
}

void Desk::run(Task task, Failed failed) {
    const std::scoped_lock lock(mutex_);
    tray_.tasks.emplace_back(std::move(task), std::move(failed));
    filled_.notify_one();
}

std::exception_ptr Desk::attempt(const Task& task) try {
    task(splitter_);
    return nullptr;
} catch (const StoreDown& fault) {
    if (up_.exchange(false)) fmt::print(stderr, "The store is down. {}\n", fault.what());
    return std::current_exception();
} catch (const std::exception&) {
    return std::current_exception();
}

void Desk::work(const std::stop_token& stop) {
    using Timer = std::chrono::steady_clock;
    for (Timer::time_point nextTending; !stop.stop_requested();) {
        Tray tray;
        {
            std::unique_lock lock(mutex_);
            filled_.wait_until(lock, stop, nextTending,
                               [this] { return !tray_.orders.empty() || !tray_.tasks.empty(); });
            std::swap(tray, tray_);
        }
        if (Timer::now() >= nextTending) {
            if (!attempt(&Splitter::tend) && !up_.exchange(true)) fmt::print(stderr, "The store is back.\n");
            nextTending = Timer::now() + std::chrono::milliseconds(500);
        }
        const std::exception_ptr fault =
            tray.orders.empty() ? nullptr : attempt([&](Splitter& splitter) { splitter.serve(tray.orders); });
        for (std::size_t i = 0; Splitter::Order & order : tray.orders) {
            if (fault) order.fault = fault;
            tray.served[i++](order);
        }
        for (const auto& [task, failed] : tray.tasks)
            if (const std::exception_ptr why = attempt(task)) failed(why);
    }
}

} // namespace banditlab
