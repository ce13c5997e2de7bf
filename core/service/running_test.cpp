#include "core/service/running_test.h"

#include <algorithm>

#include "core/bandit/experiment_validator.h"
#include "core/base/input_error.h"
#include "core/base/require.h"
#include "core/service/odds_check.h"

namespace banditlab {
namespace {

using Days = std::chrono::duration<double, std::chrono::days::period>;

} // namespace

RunningTest::RunningTest(TestSpec spec, std::uint64_t seed)
    : spec_(std::move(spec)),
      agent_(spec_.experiment, {Stream(seed).child(1)}, Agent::AfterStop::CarryOn, Beliefs::Log::Skip),
      random_(Stream(seed).child(0)),
      pendingConversions_(spec_.experiment.variants.size()) {
    trace_.add(Sample::of(agent_, users_));
}

void RunningTest::read(std::string_view lines) {
    while (true) {
        const std::size_t end = lines.find('\n');
        if (end == std::string_view::npos) return;
        std::visit([this](const auto& entry) { take(entry); }, journal::parse(lines.substr(0, end)));
        lines.remove_prefix(end + 1);
    }
}

// A conversion waits for its window to close just as silence does. Counted sooner, it would flatter whichever
// variant has had the most users of late.
void RunningTest::take(journal::Time time) {
    now_ = std::max(now_, time);
    while (!waiting_.empty()) {
        const Waiting& oldest = waiting_.front();
        if (oldest.state != Waiting::Settled && oldest.since + spec_.window() > now_) break;
        settle(firstWaitingUser(), oldest.state == Waiting::Converted);
        waiting_.pop_front();
    }
    if (std::holds_alternative<TimeWindow>(experiment().memory)) {
        while (hasUsersToForget(now_)) arrivals_.pop_front();
        agent_.forgetBefore(arrivals_.empty() ? users_ : arrivals_.front().user);
        allocation_.clear();
    }
    if (mayStopAtDeadline(now_) && agent_.checkDeadline(0, users_, daysAt(now_))) allocation_.clear();
}

void RunningTest::take(const journal::Arrival& arrival) {
    requireRange("the journal", arrival.variant, 0, static_cast<double>(agent_.members().size() - 1));
    firstArrival_ = firstArrival_.value_or(now_);
    if (std::holds_alternative<TimeWindow>(experiment().memory) &&
        (arrivals_.empty() || now_ - arrivals_.back().time >= std::chrono::seconds(1)))
        arrivals_.push_back({now_, users_});
    if (hasFixedOdds()) {
        journal::Split one{allocation(), std::vector<double>(agent_.members().size())};
        one.actual[arrival.variant] = 1;
        split_.add(one);
    }
    waiting_.push_back({now_, breakdown_.placeOf(arrival.variant, now_, arrival.segment), Waiting::Silent});
    agent_.expect(std::array{Outcome(users_, 0, arrival.variant, Outcome::Failure)});
    ++users_;
    if (users_ == experiment().stop.minUsers) enoughUsersAt_ = now_;
    if (arrival.converted) settle(users_ - 1, *arrival.converted);
    if (users_ == agent_.nextAlertCheck()) agent_.checkAlerts(spec_.reportsFailures ? 0 : std::ssize(waiting_));
    if (users_ == trace_.next()) trace_.add(Sample::of(agent_, users_));
}

void RunningTest::take(const journal::Report& report) {
    const UserCount oldest = firstWaitingUser();
    if (report.user < oldest || report.user >= users_ ||
        waiting_[report.user - oldest].state != Waiting::Silent)
        throw InputError("the journal", "it has an outcome for a user who is not waiting for one");
    Waiting& user = waiting_[report.user - oldest];
    if (spec_.reportsFailures) return settle(report.user, report.converted);
    if (!report.converted) return;
    user.state = Waiting::Converted;
    ++pendingConversions_[breakdown_.variantAt(user.place)];
}

void RunningTest::settle(UserCount user, bool converted) {
    Waiting& waiting = waiting_[user - firstWaitingUser()];
    const VariantId variant = breakdown_.variantAt(waiting.place);
    if (waiting.state == Waiting::Settled) return;
    if (waiting.state == Waiting::Converted) --pendingConversions_[variant];
    waiting.state = Waiting::Settled;
    agent_.arrive(std::array{Outcome(user, 0, variant, converted ? Outcome::Conversion : Outcome::Failure)});
    breakdown_.count(waiting.place, converted);
    allocation_.clear();
    // As many outcomes lie between checks as in a simulation, so a rule that was calibrated there holds here.
    // Counted in arrivals, checks would end with the traffic, and a test shorter than its window would have
    // none.
    ++settled_;
    if (!hasStopped() && experiment().stop.nextCheck(settled_ - 1) == settled_ && !checkOdds(split_).mismatch)
        agent_.checkStop(0, users_, deadlineWaits_ ? 0 : daysAt(now_));
}

void RunningTest::requireAllowed(const ExperimentChange& change) const {
    const bool adds = std::holds_alternative<AddVariant>(change);
    if (!adds && !std::holds_alternative<RemoveVariant>(change))
        throw InputError("", "only the variants can be changed");
    if (adds && hasShipped())
        throw InputError(
            "", "the test has shipped its winner, so a new variant would get nobody; start a new test");
    if (!adds && experiment().variants.size() == 1) throw InputError("", "the last variant cannot be retired");
    if (adds)
        requireRange("the number of variants", static_cast<double>(agent_.members().size() + 1), 0,
                     limits::analysedVariants);
    std::vector<ExperimentEvent> events = changes_;
    events.push_back({users_, change});
    validate(spec_.experiment, events);
}

void RunningTest::take(const ExperimentChange& change) {
    try {
        requireAllowed(change);
    } catch (const InputError&) {
        return; // two servers made changes that conflict, and the first stands
    }
    changes_.push_back({users_, change});
    agent_.apply(change, users_);
    pendingConversions_.resize(agent_.members().size());
    allocation_.clear();
}

double RunningTest::daysAt(journal::Time time) const {
    return Days(time - *firstArrival_).count();
}

// It passes whether or not more users come. Those who came before it are heard first, or the variant to ship
// would be chosen without the last attribution window's outcomes, which may be all of them.
bool RunningTest::mayStopAtDeadline(journal::Time now) const {
    const StopRule& rule = experiment().stop;
    if (hasStopped() || !firstArrival_ || users_ < rule.minUsers || !rule.isPastDeadline(daysAt(now)))
        return false;
    if (!deadlineWaits_) return true;
    const journal::Time end =
        *firstArrival_ + std::chrono::floor<std::chrono::milliseconds>(Days(*rule.deadline()));
    return now >= end && !awaitsUsersFromBefore(std::max(end, enoughUsersAt_)) && !checkOdds(split_).mismatch;
}

bool RunningTest::awaitsUsersFromBefore(journal::Time time) const {
    const auto oldest =
        std::ranges::find_if(waiting_, [](const Waiting& user) { return user.state != Waiting::Settled; });
    return oldest != waiting_.end() && oldest->since <= time;
}

bool RunningTest::needsDeadlineLine() const {
    return !deadlineWaits_ && !hasStopped() && experiment().stop.deadline();
}

bool RunningTest::hasUsersToForget(journal::Time now) const {
    const auto* window = std::get_if<TimeWindow>(&experiment().memory);
    return window != nullptr && !arrivals_.empty() && Days(now - arrivals_.front().time).count() > window->days;
}

bool RunningTest::isDue(journal::Time now) const {
    const bool windowHasClosed = !waiting_.empty() && waiting_.front().since + spec_.window() <= now;
    return windowHasClosed || mayStopAtDeadline(now) || hasUsersToForget(now);
}

const std::vector<double>& RunningTest::allocation() {
    if (allocation_.empty()) allocation_ = agent_.allocation(users_);
    return allocation_;
}

VariantId RunningTest::choose() {
    ++choices_;
    VariantId choice = agent_.beliefs().live().back();
    if (agent_.chooser().draws()) {
        agent_.choose(choices_, {&choice, 1});
        return choice;
    }
    // The other policies go by the user's number, which is not known until the store has seen whether they are
    // new.
    double draw = random_.uniform(choices_);
    for (const VariantId variant : agent_.beliefs().live()) {
        draw -= allocation()[variant];
        if (draw < 0) return variant;
    }
    return choice;
}

TestState RunningTest::state() {
    TestState state{.spec = spec_,
                    .run = RunView::of(agent_, Sample::of(agent_, users_), trace_),
                    .data = breakdown_.dataset(),
                    .allocation = allocation(),
                    .pendingConversions = pendingConversions_,
                    .split = split_};
    state.run.changes = changes_;
    for (const VariantReading& variant : state.run.readings) {
        state.run.now.conversions += std::llround(variant.seen.conversions);
        state.data.variants.push_back(state.run.nameOf(variant.id));
    }
    state.data.source = "the test " + spec_.name;
    return state;
}

// After the stop, a team that splits its own traffic may well change its odds.
bool RunningTest::hasFixedOdds() const {
    return std::holds_alternative<FixedSplit>(experiment().policy.rule) && !hasStopped();
}

bool RunningTest::needsSplitLines() const {
    if (std::holds_alternative<FixedSplit>(experiment().policy.rule) || hasShipped()) return false;
    if (!std::holds_alternative<TopTwo>(experiment().policy.rule) || experiment().variants.size() < 3)
        return true;
    // Far behind the leader, top-two's challengers have chances too small to compute.
    constexpr double allButCertain = 1 - 1e-6;
    return std::ranges::max(Sample::of(agent_, users_).standings.probBest) < allButCertain;
}

} // namespace banditlab
