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
    : settings_(scenario.settings),
      calendar_(std::make_shared<const Calendar>(scenario)),
      mode_(mode),
      beliefs_(streams.size(), logFor(scenario, mode)),
      chooser_(children(streams, Purpose::Policy)),
      feedback_(children(streams, Purpose::Feedback)),
      outcomeSampler_(children(streams, Purpose::Users)),
      endings_(streams.size()),
      decided_(streams.size()),
      choices_(streams.size()),
      outcomes_(streams.size()) {
    setMemory();
    setFeedback();
    for (const VariantSpec& variant : scenario.variants) join(variant);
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

Turn RunBlock::takeTurn() {
    Turn turn{beliefs_.read(0, position_)};
    const bool draws = chooser_.draws(); // an event after the user may change the policy
    advanceTo(position_ + 1);
    for (const VariantReading& variant : turn.before.variants)
        if (draws) turn.draws.push_back(chooser_.latestDraw(beliefs_.evidence().cell(variant.id, 0)));
    turn.outcome = outcomes_.front();
    return turn;
}

std::size_t RunBlock::bytes() const {
    constexpr std::size_t perName = 200;
    return beliefs_.bytes() + feedback_.bytes() + perName * names_.size();
}

void RunBlock::step() {
    chooser_.choose(beliefs_, position_, choices_, decided_);
    if (shipping_)
        for (std::size_t run = 0; run < endings_.size(); ++run)
            choices_[run] = endings_[run].shipped.value_or(choices_[run]);
    serve();
    feedback_.carry(position_, outcomes_, beliefs_);

    ++position_;
    if (const auto* window = std::get_if<TimeWindow>(&settings_.memory))
        beliefs_.forgetBefore(calendar_->firstUserWithin(window->days, position_));
    if (rates_.movingAt(position_)) rates_.update(position_, beliefs_.live(), *calendar_);
}

void RunBlock::serve() {
    const std::span<const double> rates = rates_.rates();
    const double best = rates_.best();
    outcomeSampler_.serve(position_, choices_, rates_, outcomes_);
    bestPossible_ += best;
    evenSplitRegret_ += best - rates[beliefs_.live()[evenTurn_]];
    if (++evenTurn_ == beliefs_.live().size()) evenTurn_ = 0;
}

void RunBlock::checkStops() {
    const double days = calendar_->dayAt(static_cast<double>(position_));
    for (std::size_t run = 0; run < endings_.size(); ++run) {
        Ending& ending = endings_[run];
        if (ending.stop) continue;
        ending.stop = checkStop(settings_.stop, beliefs_.read(run, position_), days);
        if (!ending.stop) continue;
        ending.day = days;
        ending.leaderWasBest = rates_.rates()[ending.stop->leader] == rates_.best();
        decided_[run] = 1;
        if (settings_.stop.ship || mode_ == Mode::Comparison) {
            ending.shipped = ending.stop->leader;
            ending.irrevocable = !settings_.stop.ship;
            shipping_ = true;
        } else {
            ending.final = result(run);
            ++halted_;
        }
    }
    nextCheck_ = settings_.stop.nextCheck(position_);
}

RunResult RunBlock::result(std::size_t run) const {
    if (endings_[run].final) return *endings_[run].final;
    const auto& [conversions, regret, shownBest] = outcomeSampler_.scores();
    const Ending& ending = endings_[run];
    RunResult result{position_, conversions[run], regret[run], bestPossible_,       shownBest[run],
                     {},        ending.stop,      ending.day,  ending.leaderWasBest};
    for (VariantId variant = 0; variant < names_.size(); ++variant)
        result.visitors.push_back(beliefs_.readVariant(variant, run).visitors());
    return result;
}

void RunBlock::applyEvents() {
    const std::vector<Event>& events = scenario_->events;
    for (; nextEvent_ < events.size() && events[nextEvent_].at == position_; ++nextEvent_)
        apply(events[nextEvent_].change);
    chooser_.configure(settings_.policy, beliefs_, names_);
    rates_.setCycles(settings_.cycles, ids_);
    rates_.update(position_, beliefs_.live(), *calendar_);
    evenTurn_ = position_ % beliefs_.live().size();
    nextCheck_ = settings_.stop.nextCheck(position_);
}

void RunBlock::apply(const Change& change) {
    applySetting(change, settings_);
    std::visit(
        Overloaded{[&](const AddVariant& add) { join(add.variant); },
                   [&](const RemoveVariant& remove) { leave(ids_.at(remove.name)); },
                   [&](const SetRate& set) { rates_.rampTo(ids_.at(set.name), set.rate, position_, set.over); },
                   [&](const ShiftRates& shift) {
                       for (const VariantId variant : beliefs_.live())
                           rates_.shift(variant, shift.by, position_, shift.over);
                   },
                   [](const Set<Policy>&) {}, [&](const Set<MemoryRule>&) { setMemory(); },
                   [&](const Set<Beta>&) {
                       for (const VariantId variant : sharingPrior_)
                           beliefs_.setPrior(variant, settings_.prior);
                   },
                   [&](const Set<Feedback>&) { setFeedback(); }, [&](const Set<Traffic>&) { setFeedback(); },
                   [&](const Set<StopRule>&) { reopen(); }, [](const Set<Cycles>&) {}},
        change);
}

void RunBlock::join(const VariantSpec& variant) {
    const VariantId id =
        beliefs_.addVariant(variant.prior.value_or(settings_.prior), variant.evidence, position_);
    if (!variant.prior) sharingPrior_.push_back(id);
    names_.push_back(variant.name);
    ids_[variant.name] = id;
    rates_.add(variant.rate);
}

void RunBlock::leave(VariantId variant) {
    beliefs_.removeVariant(variant);
    for (std::size_t run = 0; run < endings_.size(); ++run)
        if (endings_[run].shipped == variant)
            endings_[run].shipped = variantToShip(beliefs_.read(run, position_));
}

void RunBlock::setMemory() {
    const auto* window = std::get_if<TimeWindow>(&settings_.memory);
    beliefs_.setMemory(settings_.memory, window ? calendar_->firstUserWithin(window->days, position_) : 0);
}

void RunBlock::setFeedback() {
    feedback_.configure(settings_.feedback, settings_.traffic, position_);
    beliefs_.countPendingAsFailures(settings_.feedback.pendingAsFailures);
}

// A new stop rule takes back the old one's decision, unless the run has already ended.
void RunBlock::reopen() {
    for (std::size_t run = 0; run < endings_.size(); ++run) {
        if (endings_[run].final || endings_[run].irrevocable) continue;
        endings_[run] = {};
        decided_[run] = 0;
    }
}

} // namespace banditlab
