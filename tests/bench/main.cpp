#include <nlohmann/json.hpp>

#include "tests/bench/peers.h"
#include "tests/support/window_driver.h"

namespace banditlab {
namespace {

void reportRatio(benchmark::State& state, const char* peer, const char* key, double toSeconds) {
    const auto peers = nlohmann::json::parse(qEnvironmentVariable("BANDITLAB_PEERS", "{}").toStdString());
    if (peers.contains(peer))
        state.counters[std::string("x_") + peer] = {peers[peer][key].get<double>() * toSeconds,
                                                    benchmark::Counter::kIsIterationInvariantRate};
}

} // namespace

void reportPerUser(benchmark::State& state, double usersPerIteration) {
    state.counters["per_user"] = {usersPerIteration,
                                  benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
    reportRatio(state, "numba", "ns_per_user", 1e-9 * usersPerIteration);
}

void reportAgainstMonteCarlo(benchmark::State& state) {
    reportRatio(state, "monte_carlo", "us_per_analysis", 1e-6);
}

} // namespace banditlab

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    banditlab::isolateFromUser();
    QApplication application(argc, argv);
    banditlab::applyTheme();
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
