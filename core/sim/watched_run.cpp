#include "core/sim/watched_run.h"

#include <algorithm>

namespace banditlab {

WatchedRun::WatchedRun(std::shared_ptr<const Scenario> scenario, std::int64_t run, For purpose)
    : block_(std::move(scenario), run, 1,
             purpose == For::Window ? RunBlock::Mode::Editable : RunBlock::Mode::Plain),
      nextCheck_(Monitor::interval(block_.beliefs().live().size())) {
    if (purpose == For::Window) trace_.emplace().add(takeSample(block_));
}

void WatchedRun::advanceTowards(UserCount users) {
    turn_.reset();
    if (trace_ && position() + 1 == users && !block_.finished())
        turn_ = block_.takeTurn();
    else
        block_.advanceTo(
            std::min({block_.nextPause(), nextCheck_, trace_ ? std::min(trace_->next(), users - 1) : users}));
    if (trace_ && position() == trace_->next()) trace_->add(takeSample(block_));
    if (position() == nextCheck_) {
        monitor_.check(block_.beliefs().read(0, position()), block_.feedback().batch() - 1);
        nextCheck_ += Monitor::interval(block_.beliefs().live().size());
    }
}

void WatchedRun::advanceTo(UserCount users) {
    while (position() < users && !block_.finished()) advanceTowards(users);
}

RunView WatchedRun::view() const {
    RunView view{.scenario = block_.scenario(),
                 .members = membersOf(*block_.scenario()),
                 .now = takeSample(block_),
                 .trace = trace_.value_or(Trace()),
                 .alerts = monitor_.alerts(),
                 .stop = block_.result(0).stop,
                 .finished = block_.finished(),
                 .turn = turn_};
    view.members.resize(block_.beliefs().variantCount());
    for (VariantId variant = 0; variant < view.members.size(); ++variant) {
        view.readings.push_back(block_.beliefs().readVariant(variant, 0));
        view.steadyRates.push_back(block_.trueRates().steadyRate(variant, position()));
    }
    return view;
}

} // namespace banditlab
