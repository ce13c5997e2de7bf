#include "app/server/desk.h"

#include <fmt/format.h>

namespace banditlab {
namespace {

constexpr std::chrono::milliseconds betweenTendings(500);
// So that one write takes a fraction of a second, however many large requests come at once.
constexpr std::size_t mostVisitsInTray = 20'000;

} // namespace

Desk::Desk(std::unique_ptr<Store> store) : service_(std::move(store)) {
    // Reads every journal now, so that no request waits for one.
    service_.names();
    thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void Desk::serve(Service::Request request, Served served) {
    const std::scoped_lock lock(mutex_);
    Tray& tray =
        trays_.empty() || trays_.back().visits >= mostVisitsInTray ? trays_.emplace_back() : trays_.back();
    tray.visits += request.visits.size();
    tray.requests.push_back(std::move(request));
    tray.served.push_back(std::move(served));
    filled_.notify_one();
}

void Desk::run(Task task, Failed failed) {
    const std::scoped_lock lock(mutex_);
    (trays_.empty() ? trays_.emplace_back() : trays_.back())
        .tasks.emplace_back(std::move(task), std::move(failed));
    filled_.notify_one();
}

std::exception_ptr Desk::attempt(const Task& task) {
    // If each request waited for a store that hangs, the queue would only grow.
    if (hung_) return hung_;
    const Timer::time_point start = Timer::now();
    try {
        task(service_);
        return nullptr;
    } catch (const StoreDown& fault) {
        if (up_.exchange(false)) fmt::print(stderr, "The store is down. {}\n", fault.what());
        if (Timer::now() - start > betweenTendings) hung_ = std::current_exception();
        return std::current_exception();
    } catch (const std::exception&) {
        return std::current_exception();
    }
}

Desk::Tray Desk::nextTray(const std::stop_token& stop, Timer::time_point deadline) {
    std::unique_lock lock(mutex_);
    if (!filled_.wait_until(lock, stop, deadline, [this] { return !trays_.empty(); })) return {};
    Tray tray = std::move(trays_.front());
    trays_.pop_front();
    return tray;
}

void Desk::work(const std::stop_token& stop) {
    for (Timer::time_point nextTending; !stop.stop_requested();) {
        Tray tray = nextTray(stop, nextTending);
        if (Timer::now() >= nextTending) {
            hung_ = nullptr;
            if (!attempt(&Service::maintain) && !up_.exchange(true)) fmt::print(stderr, "The store is back.\n");
            nextTending = Timer::now() + betweenTendings;
        }
        const std::exception_ptr fault =
            tray.requests.empty() ? nullptr : attempt([&](Service& service) { service.serve(tray.requests); });
        for (std::size_t i = 0; Service::Request & request : tray.requests) {
            if (fault) request.fault = fault;
            tray.served[i++](request);
        }
        for (const auto& [task, failed] : tray.tasks)
            if (const std::exception_ptr why = attempt(task)) failed(why);
    }
}

} // namespace banditlab
