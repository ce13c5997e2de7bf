#include <fstream>

#include "core/analysis/analysis.h"
#include "core/random/stream.h"
#include "core/sim/seekable_run.h"
#include "core/sim/watched_run.h"
#include "tests/bench/peers.h"
#include "tests/support/scenarios.h"

namespace banditlab {
namespace {

void singleRun(benchmark::State& state, const Scenario& scenario) {
    for (std::int64_t number = 0; [[maybe_unused]] auto iteration : state) {
        WatchedRun run(shared(scenario), number++, WatchedRun::For::Result);
        run.advanceTo(scenario.users);
    }
    reportPerUser(state, static_cast<double>(scenario.users));
}

constexpr UserCount longRun = 4'000'000;
constexpr auto exponential = Feedback::Delay::Exponential;
BENCHMARK_CAPTURE(singleRun, 5k_users, passkey(5'000));
BENCHMARK_CAPTURE(singleRun, 4M_users, passkey(longRun));
BENCHMARK_CAPTURE(singleRun, window_100, passkeyWith(longRun, {Set<MemoryRule>{Window{100}}}));
BENCHMARK_CAPTURE(singleRun, window_1M, passkeyWith(longRun, {Set<MemoryRule>{Window{1'000'000}}}));
BENCHMARK_CAPTURE(singleRun, delay_100, passkeyWith(longRun, {Set<Feedback>{{1}}}));
BENCHMARK_CAPTURE(singleRun, delay_100k, passkeyWith(longRun, {Set<Feedback>{{1'000}}}));
BENCHMARK_CAPTURE(singleRun, exponential_100, passkeyWith(longRun, {Set<Feedback>{{1, exponential}}}));
BENCHMARK_CAPTURE(singleRun, exponential_100k, passkeyWith(longRun, {Set<Feedback>{{1'000, exponential}}}));

void chanceAndLoss(benchmark::State& state) {
    const std::array<Posterior, 3> posteriors{Beta{3245, 1382}, Beta{1434, 668}, Beta{1397, 627}};
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(standings(posteriors));
    reportAgainstMonteCarlo(state);
}

BENCHMARK(chanceAndLoss)->Unit(benchmark::kMicrosecond);

void wholeAnalysis(benchmark::State& state) {
    const Stream random(1);
    std::vector<NamedCounts> counts;
    for (std::int64_t i = 0; i < state.range(); ++i) {
        const double visitors = std::round(std::pow(10, 1 + 5 * random.uniform(i)));
        counts.push_back(
            {std::to_string(i), {std::round(visitors * (0.03 + 0.02 * random.uniform(~i))), visitors}});
    }
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(analyse(Dataset::ofCounts(counts), {}));
}

BENCHMARK(wholeAnalysis)->Arg(3)->Arg(5'000)->Unit(benchmark::kMillisecond);

void scrub(benchmark::State& state, const Scenario& scenario) {
    SeekableRun replay(shared(scenario));
    replay.seek(scenario.users);
    const Stream random(1);
    double worst = 0;
    for (std::uint64_t i = 0; [[maybe_unused]] auto iteration : state) {
        const auto start = std::chrono::steady_clock::now();
        replay.seek(static_cast<UserCount>(random.index(i++, scenario.users)));
        benchmark::DoNotOptimize(replay.run().view());
        worst = std::max(
            worst, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    state.counters["worst_ms"] = worst;
}

BENCHMARK_CAPTURE(scrub, 10M_users, passkey(10'000'000))->Iterations(200)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(scrub, 10M_window_delay_cycle,
                  passkeyWith(10'000'000, {Set<MemoryRule>{Window{1'000'000}},
                                           Set<Feedback>{{1'000, exponential}}, Set<Cycles>{{{{}, 0.02}}}}))
    ->Iterations(200)
    ->Unit(benchmark::kMillisecond);

double residentMegabytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * 4096 / 1e6;
}

void billionUsers(benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state) {
        SeekableRun replay(shared(passkey(1'000'000'000)));
        for (const UserCount millions : {100, 300, 1'000}) {
            replay.seek(millions * 1'000'000);
            state.counters["MB_at_" + std::to_string(millions) + "M"] = residentMegabytes();
        }
    }
    reportPerUser(state, 1e9);
}

BENCHMARK(billionUsers)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace banditlab
