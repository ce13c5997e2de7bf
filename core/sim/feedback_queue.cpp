#include "core/sim/feedback_queue.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace banditlab {

void FeedbackQueue::Pool::redraw() {
    hazardLeft = -std::log(1 - stream.uniform(drawn++));
}

bool FeedbackQueue::Pool::hasArrival() {
    const double hazard = static_cast<double>(waiting.size()) * exposure;
    const bool arrives = hazard > hazardLeft;
    hazardLeft -= hazard * static_cast<double>(!arrives); // a product, since a branch here cannot be predicted
    return arrives;
}

Outcome FeedbackQueue::Pool::takeArrival() {
    exposure -= hazardLeft / static_cast<double>(waiting.size());
    Outcome& slot = waiting[stream.index(drawn++, waiting.size())];
    const Outcome arriving = slot;
    slot = waiting.back();
    waiting.pop_back();
    redraw();
    return arriving;
}

void FeedbackQueue::Cohort::send(Outcome outcome) {
    if (pools.empty())
        queue.push_back(outcome);
    else
        pools[outcome.run()].waiting.push_back(outcome);
}

void FeedbackQueue::Cohort::release(UserCount user, std::vector<Outcome>& due) {
    for (; !queue.empty() && queue.front().user() + delay <= user; queue.pop_front())
        due.push_back(queue.front());
    // In rounds over the pools, since a loop for each would end at a point that no processor can predict.
    // For the same reason each run is written to `busy`, and kept only by counting it.
    busy.resize(pools.size());
    std::size_t count = 0;
    for (std::uint32_t run = 0; Pool & pool : pools) {
        pool.exposure = hazard;
        busy[count] = run++;
        count += static_cast<std::size_t>(pool.hasArrival());
    }
    while (count > 0) {
        const std::span round(busy.data(), std::exchange(count, 0));
        for (const std::uint32_t run : round) due.push_back(pools[run].takeArrival());
        for (const std::uint32_t run : round) {
            busy[count] = run;
            count += static_cast<std::size_t>(pools[run].hasArrival());
        }
    }
}

std::size_t FeedbackQueue::Cohort::size() const {
    std::size_t total = queue.size();
    for (const Pool& pool : pools) total += pool.waiting.size();
    return total;
}

FeedbackQueue::FeedbackQueue(const std::vector<Stream>& runs) {
    for (const Stream& run : runs) {
        lossStreams_.push_back(run.child(0));
        delayStreams_.push_back(run.child(1));
    }
}

void FeedbackQueue::configure(const Feedback& feedback, const Traffic& traffic, UserCount user) {
    batch_ = std::max<UserCount>(1, traffic.usersIn(feedback.batchMinutes));
    lostShare_ = feedback.lostShare;

    const UserCount delay = traffic.usersIn(feedback.delayMinutes);
    // Waits are whole numbers of users; this hazard makes their mean exactly the delay.
    const double hazard = feedback.delay == Feedback::Delay::Exponential && delay > 0
                              ? std::log1p(1 / static_cast<double>(delay))
                              : 0;

    if (cohorts_.empty() || cohorts_.back().delay != delay || cohorts_.back().hazard != hazard) {
        Cohort& cohort = cohorts_.emplace_back(Cohort{delay, hazard});
        if (hazard > 0)
            for (const Stream& run : delayStreams_) cohort.pools.emplace_back(Pool{run.child(user)}).redraw();
    }
    refreshDirect();
}

void FeedbackQueue::refreshDirect() {
    direct_ =
        cohorts_.size() == 1 && cohorts_.back().delay == 0 && due_.empty() && batch_ == 1 && lostShare_ == 0;
}

void FeedbackQueue::carrySlowly(UserCount user, std::span<const Outcome> outcomes, Agent& agent) {
    agent.expect(outcomes);
    Cohort& current = cohorts_.back();
    for (const Outcome& outcome : outcomes) {
        if (lostShare_ > 0 && lossStreams_[outcome.run()].uniform(user) < lostShare_)
            agent.lose({&outcome, 1});
        else
            current.send(outcome);
    }
    for (Cohort& cohort : cohorts_) cohort.release(user, due_);
    if (batch_ > 1 && (user + 1) % batch_ != 0) return;

    agent.arrive(due_);
    due_.clear();
    const auto drained = [](const Cohort& cohort) { return cohort.size() == 0; };
    if (cohorts_.size() > 1)
        cohorts_.erase(std::remove_if(cohorts_.begin(), cohorts_.end() - 1, drained), cohorts_.end() - 1);
    refreshDirect();
}

std::size_t FeedbackQueue::bytes() const {
    std::size_t outcomes = due_.size();
    for (const Cohort& cohort : cohorts_) outcomes += cohort.size();
    return outcomes * sizeof(Outcome);
}

} // namespace banditlab
