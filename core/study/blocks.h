#pragma once

#include <functional>
#include <span>

#include "core/base/progress.h"
#include "core/sim/run_block.h"

// Many runs, a block at a time, on several threads.
namespace banditlab {

struct RunRange {
    std::int64_t first = 0;
    std::int64_t count = 1'000;
};

unsigned allCores();

/// Whether a stop rule can end a run early.
bool canHalt(const Scenario& scenario);

/// As many runs as suit one block, given the memory that they need and the threads to keep busy.
std::int64_t blockSizeFor(std::span<const Scenario> scenarios, std::int64_t runs, unsigned threads);

/// Works on one block, on any thread, and returns what is to be done with its results.
using BlockWork = std::function<std::function<void()>(RunRange block)>;

/// What the blocks return is done in order of run, one at a time, so that the number of threads changes no bit
/// of any sum. Throws what the work throws, or InputError for a range past the limits.
void forEachBlock(RunRange runs, std::int64_t blockSize, unsigned threads, const Progress& progress,
                  const BlockWork& work);

/// As RunBlock::advanceTo, but it can be cancelled.
void advance(RunBlock& block, UserCount users, const Progress& progress);

} // namespace banditlab
