#pragma once

#include <benchmark/benchmark.h>

namespace banditlab {

/// Adds the time for each unit of work, and how many times faster that is than a peer. `./dev bench` times the
/// peers first, and passes their figures in BANDITLAB_PEERS.
void reportPerUser(benchmark::State& state, double usersPerIteration);
void reportAgainstMonteCarlo(benchmark::State& state);

} // namespace banditlab
