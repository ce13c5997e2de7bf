#include "core/study/study.h"
#include "tests/bench/peers.h"
#include "tests/support/scenarios.h"

namespace banditlab {
namespace {

constexpr std::int64_t runs = 256;

constexpr UserCount studyUsers = 5'000;

Scenario stoppingAt(StopCondition condition, double threshold) {
    return passkeyWith(studyUsers, {Set<StopRule>{{{{condition, threshold}}, 50, 0, true}}});
}

void study(benchmark::State& state, const Scenario& scenario, const StudyOptions& options = {{0, runs}}) {
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(runStudy({scenario}, options));
    reportPerUser(state, static_cast<double>(options.runs.count * scenario.users));
}

BENCHMARK_CAPTURE(study, passkey, passkey(5'000));
BENCHMARK_CAPTURE(study, two_threads, passkey(5'000), {{0, 8 * runs}, 2})->UseRealTime();
BENCHMARK_CAPTURE(study, with_bands, passkey(5'000), {{0, runs}, 1, true});

BENCHMARK_CAPTURE(study, 2_variants, spread(2, 0.1, 0.12, 5'000));
BENCHMARK_CAPTURE(study, 10_variants, spread(10, 0.1, 0.12, 5'000));
BENCHMARK_CAPTURE(study, 100_variants, spread(100, 0.1, 0.12, 5'000));
BENCHMARK_CAPTURE(study, 1000_variants, spread(1'000, 0.1, 0.12, 5'000), {{0, 32}});
BENCHMARK_CAPTURE(study, rare, spread(3, 0.0005, 0.001, 5'000));

BENCHMARK_CAPTURE(study, decay, passkeyWith(studyUsers, {Set<MemoryRule>{Decay{0.999}}}));
BENCHMARK_CAPTURE(study, decay_shown, passkeyWith(studyUsers, {Set<MemoryRule>{Decay{0.999, Clock::Variant}}}));
BENCHMARK_CAPTURE(study, window, passkeyWith(studyUsers, {Set<MemoryRule>{Window{1'000}}}));
BENCHMARK_CAPTURE(study, window_shown,
                  passkeyWith(studyUsers, {Set<MemoryRule>{Window{1'000, Clock::Variant}}}));
BENCHMARK_CAPTURE(study, days, passkeyWith(studyUsers, {Set<MemoryRule>{TimeWindow{0.5}}}));
BENCHMARK_CAPTURE(study, delay, passkeyWith(studyUsers, {Set<Feedback>{{5}}}));
BENCHMARK_CAPTURE(study, exponential_delay,
                  passkeyWith(studyUsers, {Set<Feedback>{{5, Feedback::Delay::Exponential}}}));

BENCHMARK_CAPTURE(study, fixed, passkeyWith(studyUsers, {Set<Policy>{{FixedSplit()}}}));
BENCHMARK_CAPTURE(study, top_two, passkeyWith(studyUsers, {Set<Policy>{{TopTwo()}}}));
BENCHMARK_CAPTURE(study, epsilon_greedy, passkeyWith(studyUsers, {Set<Policy>{{EpsilonGreedy()}}}));
BENCHMARK_CAPTURE(study, ucb1, passkeyWith(studyUsers, {Set<Policy>{{Ucb1()}}}));

BENCHMARK_CAPTURE(study, stop_prob_best, stoppingAt(StopCondition::ProbBest, 0.95));
BENCHMARK_CAPTURE(study, stop_expected_loss, stoppingAt(StopCondition::ExpectedLoss, 0.001));
BENCHMARK_CAPTURE(study, stop_value_remaining, stoppingAt(StopCondition::ValueRemaining, 0.01));
BENCHMARK_CAPTURE(study, stop_p_value, stoppingAt(StopCondition::PValue, 0.05));

} // namespace
} // namespace banditlab
