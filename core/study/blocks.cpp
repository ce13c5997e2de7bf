#include "core/study/blocks.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <thread>

#include "core/base/limits.h"
#include "core/base/require.h"
#include "core/sim/held_outcomes.h"

namespace banditlab {
namespace {

// Roughly the most that one run holds: its windows, its pending outcomes, its log and its variants.
double bytesPerRun(const Scenario& scenario) {
    const auto variants = static_cast<double>(membersOf(scenario).size());
    double outcomes = 0;
    Scenario now{.experiment = scenario.experiment, .world = scenario.world};
    HeldOutcomes held;
    const auto weigh = [&](double logged) {
        held.follow(now.experiment.memory, now.world);
        double counted = 0;
        if (const auto* window = std::get_if<Window>(&now.experiment.memory))
            counted = static_cast<double>(window->size) * (window->clock == Clock::Variant ? variants : 1);
        outcomes = std::max(outcomes, counted + held.inTimeWindow() + held.pending() + logged);
    };
    weigh(0);
    for (const Event& event : scenario.events) {
        applySetting(event.change, now);
        weigh(std::holds_alternative<Set<MemoryRule>>(event.change) ? OutcomeLog::capacity : 0);
    }
    constexpr double bytesPerVariant = 1'000;
    return sizeof(Outcome) * std::min(outcomes, 2 * static_cast<double>(scenario.users)) +
           bytesPerVariant * variants;
}

} // namespace

unsigned allCores() {
    return std::max(1U, std::thread::hardware_concurrency());
}

bool canHalt(const Scenario& scenario) {
    const auto halts = [](const StopRule& rule) { return !rule.thresholds.empty() && !rule.ship; };
    return halts(scenario.experiment.stop) || std::ranges::any_of(scenario.events, [&](const Event& event) {
               const auto* set = std::get_if<Set<StopRule>>(&event.change);
               return set != nullptr && halts(set->value);
           });
}

std::int64_t blockSizeFor(std::span<const Scenario> scenarios, std::int64_t runs, unsigned threads) {
    constexpr double bytesPerThread = 256e6;
    constexpr std::size_t mostVariantsInCache = 30;
    std::int64_t size =
        std::clamp<std::int64_t>((runs + threads - 1) / std::max(threads, 1U), 1, mostRunsInBlock);
    for (const Scenario& scenario : scenarios) {
        // A block goes on until its last run stops; and many variants would not fit in the cache.
        if (canHalt(scenario) || scenario.experiment.variants.size() > mostVariantsInCache)
            size = std::min<std::int64_t>(size, laneGroup);
        size = std::clamp<std::int64_t>(std::llround(bytesPerThread / bytesPerRun(scenario)), 1, size);
    }
    return size;
}

void forEachBlock(RunRange runs, std::int64_t blockSize, unsigned threads, const Progress& progress,
                  const BlockWork& work) {
    requireRange("runs", static_cast<double>(runs.count), 1, limits::runs);
    requireRange("the last run", static_cast<double>(runs.first + runs.count - 1), 0, limits::runs - 1);
    requireRange("threads", threads, 1, 1'024);
    std::atomic<std::int64_t> handedOut = 0;
    std::mutex mutex;
    std::map<std::int64_t, std::function<void()>> waiting;
    std::int64_t done = 0;

    const auto workOn = [&] {
        try {
            for (;;) {
                const std::int64_t start = handedOut.fetch_add(blockSize);
                if (start >= runs.count) return;
                std::function<void()> finish =
                    work({runs.first + start, std::min(blockSize, runs.count - start)});
                const std::scoped_lock lock(mutex);
                waiting.emplace(start, std::move(finish));
                while (waiting.contains(done)) {
                    const std::function<void()> next = std::move(waiting.extract(done).mapped());
                    next();
                    done += blockSize;
                }
                progress.report(std::min(1.0, static_cast<double>(done) / static_cast<double>(runs.count)));
            }
        } catch (...) {
            handedOut = runs.count; // so that the other threads give up too
            throw;
        }
    };
    std::vector<std::future<void>> helpers;
    for (unsigned i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, workOn));
    workOn();
    for (auto& helper : helpers) helper.get();
}

void advance(RunBlock& block, UserCount users, const Progress& progress) {
    while (block.position() < users && !block.finished()) {
        progress.check();
        constexpr std::size_t drawsBetweenChecks = 400'000;
        const auto stretch =
            static_cast<UserCount>(1 + drawsBetweenChecks / block.beliefs().evidence().cells());
        block.advanceTo(std::min({users, block.position() + stretch, block.nextPause()}));
    }
}

} // namespace banditlab
