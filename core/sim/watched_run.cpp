#include "core/sim/watched_run.h"

#include <algorithm>

namespace banditlab {

WatchedRun::WatchedRun(std::shared_ptr<const Scenario> scenario, std::int64_t run, For purpose)
    : block_(std::move(scenario), run, 1,
             purpose == For::Window ? RunBlock::Mode::Editable : RunBlock::Mode::Plain) {
    if (purpose == For::Window) trace_.emplace().add(sample());
}

void WatchedRun::advanceTowards(UserCount users) {
    const UserCount alertCheck = block_.agent().nextAlertCheck();
    lastServed_.reset();
    if (trace_ && position() + 1 == users && !block_.finished()) {
        lastServed_ = block_.serveOneUser();
    } else {
        // A run for the window halts one user short, so that the last is served on its own.
        const UserCount furthest = trace_ ? std::min(trace_->next(), users - 1) : users;
        block_.advanceTo(std::min({block_.nextPause(), alertCheck, furthest}));
    }
    if (trace_ && position() == trace_->next()) trace_->add(sample());
    if (position() == alertCheck) block_.checkAlerts();
}

void WatchedRun::advanceTo(UserCount users) {
    while (position() < users && !block_.finished()) advanceTowards(users);
}

Sample WatchedRun::sample() const {
    const RunResult result = block_.result(0);
    Sample sample = Sample::of(block_.agent(), position());
    sample.conversions = result.conversions;
    sample.regret = result.regret;
    sample.evenSplitRegret = block_.evenSplitRegret();
    for (const VariantId variant : block_.beliefs().live())
        sample.trueRates.push_back(block_.trueRates().rates()[variant]);
    return sample;
}

RunView WatchedRun::view() const {
    RunView view = RunView::of(block_.agent(), sample(), trace_.value_or(Trace()));
    view.scenario = block_.scenario();
    view.feedback = block_.feedback();
    view.finished = block_.finished();
    view.lastServed = lastServed_;
    for (VariantId variant = 0; variant < view.members.size(); ++variant)
        view.steadyRates.push_back(block_.trueRates().steadyRate(variant, position()));
    return view;
}

} // namespace banditlab
