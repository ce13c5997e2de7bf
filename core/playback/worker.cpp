#include "core/playback/worker.h"

#include <utility>

namespace banditlab {

Worker::Worker(std::function<void()> onSnapshot)
    : onSnapshot_(std::move(onSnapshot)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

std::uint64_t Worker::send(Command command) {
    const std::scoped_lock lock(mutex_);
    commands_.push_back(std::move(command));
    wake_.notify_one();
    return ++sent_;
}

std::shared_ptr<const Snapshot> Worker::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(latest_, nullptr);
}

void Worker::publish(Snapshot snapshot) {
    auto swapped = std::make_shared<const Snapshot>(std::move(snapshot));
    {
        const std::scoped_lock lock(mutex_);
        latest_.swap(swapped);
    }
    const bool earlierWasTaken = swapped == nullptr;
    if (earlierWasTaken) onSnapshot_();
}

void Worker::work(const std::stop_token& stop) {
    Player player;
    while (!stop.stop_requested()) {
        std::vector<Command> commands;
        {
            std::unique_lock lock(mutex_);
            const auto hasCommands = [this] { return !commands_.empty(); };
            if (const auto due = player.nextSlice())
                wake_.wait_until(lock, stop, *due, hasCommands);
            else
                wake_.wait(lock, stop, hasCommands);
            commands.swap(commands_);
        }
        if (auto snapshot = player.slice(commands)) publish(std::move(*snapshot));
    }
}

} // namespace banditlab
