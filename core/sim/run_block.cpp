#include "core/sim/run_block.h"

#include <algorithm>

#include "core/base/overloaded.h"

namespace banditlab {
namespace {

// Users have a stream of their own, so that every policy meets the same ones.
enum class Purpose { Users, Policy, Feedback };

std::vector<Stream> runStreams(std::uint64_t seed, std::int64_t firstRun, std::size_t runs) {
    std::vector<Stream> streams;
    streams.reserve(runs);
    for (std::size_t run = 0; run < runs; ++run) streams.push_back(Stream(seed).child(firstRun + run));
    return streams;
}

std::vector<Stream> children(std::vector<Stream> streams, Purpose purpose) {
    for (Stream& stream : streams) stream = stream.child(purpose);
    return streams;
}

Beliefs::Log logFor(const Scenario& scenario, RunBlock::Mode mode) {
    const bool needed =
        mode == RunBlock::Mode::Editable || std::ranges::any_of(scenario.events, [](const Event& event) {
            return std::holds_alternative<Set<MemoryRule>>(event.change);
        });
    return needed ? Beliefs::Log::Keep : Beliefs::Log::Skip;
}

} // namespace

RunBlock::RunBlock(std::shared_ptr<const Scenario> scenario, std::int64_t firstRun, std::size_t runs, Mode mode)
    : RunBlock(*scenario, runStreams(scenario->seed, firstRun, runs), mode) {
    scenario_ = std::move(scenario);
    applyEvents();
}

RunBlock::RunBlock(const Scenario& scenario, const std::vector<Stream>& streams, Mode mode)
    : calendar_(std::make_shared<const Calendar>(scenario)),
      agent_(scenario.experiment, children(streams, Purpose::Policy),
             mode == Mode::Comparison ? Agent::AfterStop::Ship : Agent::AfterStop::End, logFor(scenario, mode)),
      world_(scenario.world),
      feedback_(children(streams, Purpose::Feedback)),
      outcomeSampler_(children(streams, Purpose::Users)),
      endings_(streams.size()),
      choices_(streams.size()),
      outcomes_(streams.size()) {
    for (const double rate : world_.rates) rates_.add(rate);
    configureFeedback();
}

void RunBlock::adopt(std::shared_ptr<const Scenario> scenario) {
    scenario_ = std::move(scenario);
    calendar_ = std::make_shared<const Calendar>(*scenario_);
}

UserCount RunBlock::nextPause() const {
    const std::vector<Event>& events = scenario_->events;
    const UserCount end = scenario_->users;
    return std::min({end, nextCheck_.value_or(end), nextEvent_ < events.size() ? events[nextEvent_].at : end});
}

void RunBlock::advanceTo(UserCount users) {
    while (position_ < users && !finished()) {
        for (const UserCount pause = std::min(users, nextPause()); position_ < pause;) step();
        if (position_ == nextCheck_) checkStops();
        if (position_ == nextPause() && !finished()) applyEvents();
    }
}

ServedUser RunBlock::serveOneUser() {
    ServedUser served{beliefs().read(0, position_)};
    const bool draws = agent_.chooser().draws(); // an event after the user may change the policy
    advanceTo(position_ + 1);
    for (const VariantReading& variant : served.before.variants)
        if (draws)
            served.draws.push_back(agent_.chooser().latestDraw(beliefs().evidence().cell(variant.id, 0)));
    served.outcome = outcomes_.front();
    return served;
}

std::size_t RunBlock::bytes() const {
    return agent_.bytes() + feedback_.bytes();
}

void RunBlock::step() {
    agent_.choose(position_, choices_);
    serve();
    feedback_.carry(position_, outcomes_, agent_);

    ++position_;
    if (const MemoryRule& memory = agent_.spec().memory; std::holds_alternative<TimeWindow>(memory))
        agent_.forgetBefore(oldestUserKeptBy(memory));
    if (rates_.movingAt(position_)) rates_.update(position_, beliefs().live(), *calendar_);
}

void RunBlock::serve() {
    const std::span<const double> rates = rates_.rates();
    const double best = rates_.best();
    outcomeSampler_.serve(position_, choices_, rates_, outcomes_);
    bestPossible_ += best;
    evenSplitRegret_ += best - rates[beliefs().live()[evenTurn_]];
    if (++evenTurn_ == beliefs().live().size()) evenTurn_ = 0;
}

void RunBlock::checkStops() {
    const double days = calendar_->dayAt(static_cast<double>(position_));
    for (std::size_t run = 0; run < endings_.size(); ++run) {
        if (!agent_.checkStop(run, position_, days)) continue;
        Ending& ending = endings_[run];
        ending.day = days;
        ending.leaderWasBest = rates_.rates()[agent_.stop(run)->leader] == rates_.best();
        if (agent_.shipped(run)) continue;
        ending.final = result(run);
        ++halted_;
    }
    nextCheck_ = agent_.spec().stop.nextCheck(position_);
}

RunResult RunBlock::result(std::size_t run) const {
    const Ending& ending = endings_[run];
    if (ending.final) return *ending.final;
    const OutcomeSampler::Scores& scores = outcomeSampler_.scores();
    RunResult result{.users = position_,
                     .conversions = scores.conversions[run],
                     .regret = scores.regret[run],
                     .bestPossible = bestPossible_,
                     .shownBest = scores.shownBest[run],
                     .stop = agent_.stop(run)};
    if (result.stop) {
        result.stopDay = ending.day;
        result.leaderWasBest = ending.leaderWasBest;
    }
    for (VariantId variant = 0; variant < beliefs().variantCount(); ++variant)
        result.visitors.push_back(beliefs().readVariant(variant, run).visitors());
    return result;
}

void RunBlock::applyEvents() {
    const std::vector<Event>& events = scenario_->events;
    for (; nextEvent_ < events.size() && events[nextEvent_].at == position_; ++nextEvent_) {
        const Change& change = events[nextEvent_].change;
        if (const auto part = experimentPartOf(change)) applyToAgent(*part);
        applyToWorld(change);
    }
    rates_.setCycles(world_.cycles, agent_);
    rates_.update(position_, beliefs().live(), *calendar_);
    evenTurn_ = position_ % beliefs().live().size();
    nextCheck_ = agent_.spec().stop.nextCheck(position_);
}

void RunBlock::applyToAgent(const ExperimentChange& change) {
    const auto* memory = std::get_if<Set<MemoryRule>>(&change);
    agent_.apply(change, position_, memory ? oldestUserKeptBy(memory->value) : 0);
}

void RunBlock::applyToWorld(const Change& change) {
    std::visit(
        Overloaded{
            [&](const AddSimulatedVariant& add) { rates_.add(add.rate); },
            [&](const SetRate& set) { rates_.rampTo(*agent_.find(set.name), set.rate, position_, set.over); },
            [&](const ShiftRates& shift) {
                for (const VariantId variant : beliefs().live())
                    rates_.shift(variant, shift.by, position_, shift.over);
            },
            [&](const Set<Feedback>& set) {
                world_.feedback = set.value;
                configureFeedback();
            },
            [&](const Set<Traffic>& set) {
                world_.traffic = set.value;
                configureFeedback();
            },
            [&](const Set<Cycles>& set) { world_.cycles = set.value; }, [](const auto& /*theExperiments*/) {}},
        change);
}

void RunBlock::configureFeedback() {
    feedback_.configure(world_.feedback, world_.traffic, position_);
    agent_.countPendingAsFailures(world_.feedback.pendingAsFailures);
}

UserCount RunBlock::oldestUserKeptBy(const MemoryRule& memory) const {
    const auto* window = std::get_if<TimeWindow>(&memory);
    return window ? calendar_->firstUserWithin(window->days, position_) : 0;
}

} // namespace banditlab
