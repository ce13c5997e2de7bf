#include "core/service/running_test.h"

#include <algorithm>

#include "core/base/checks.h"
#include "core/base/input_error.h"
#include "core/service/split_check.h"
#include "core/sim/validation.h"

namespace banditlab {
namespace {

using Days = std::chrono::duration<double, std::chrono::days::period>;

} // namespace

RunningTest::RunningTest(TestSpec spec, std::uint64_t seed)
    : spec_(std::move(spec)),
      scenario_(std::make_shared<const Scenario>(spec_.scenario)),
      dice_(Stream(seed).child(0)),
      chooser_({Stream(seed).child(1)}),
      nextAlertCheck_(Monitor::interval(scenario_->variants.size())) {
    beliefs_.setMemory(settings().memory, 0);
    for (const VariantSpec& variant : scenario_->variants) join(variant);
    chooser_.configure(settings().policy, beliefs_, names_);
    trace_.add(sample());
}

void RunningTest::join(const VariantSpec& variant) {
    beliefs_.addVariant(variant.prior.value_or(settings().prior), variant.evidence, users_);
    names_.push_back(variant.name);
    pendingConversions_.push_back(0);
}

std::optional<VariantId> RunningTest::find(const std::string& variant) const {
    const auto found = std::ranges::find(names_, variant);
    return found != names_.end() ? std::optional(static_cast<VariantId>(found - names_.begin())) : std::nullopt;
}

bool RunningTest::isLive(VariantId variant) const {
    return std::ranges::binary_search(beliefs_.live(), variant);
}

void RunningTest::read(std::string_view lines) {
    for (std::size_t end = 0; (end = lines.find('\n')) != std::string_view::npos; lines.remove_prefix(end + 1))
        std::visit([this](const auto& entry) { take(entry); }, journal::parse(lines.substr(0, end)));
}

// A conversion waits for its window to close just as silence does. Counted sooner, it would flatter whichever
// variant has had the most users of late.
void RunningTest::take(journal::Time time) {
    now_ = std::max(now_, time);
    for (; !waiting_.empty() &&
           (waiting_.front().state == Waiting::Settled || waiting_.front().since + spec_.window() <= now_);
         waiting_.pop_front())
        settle(users_ - std::ssize(waiting_), waiting_.front().state == Waiting::Converted);
    if (const auto* window = std::get_if<TimeWindow>(&settings().memory)) {
        while (!arrivals_.empty() && Days(now_ - arrivals_.front().first).count() > window->days)
            arrivals_.pop_front();
        beliefs_.forgetBefore(arrivals_.empty() ? users_ : arrivals_.front().second);
        allocation_.clear();
    }
    stopWith(deadline(now_));
}

void RunningTest::stopWith(const std::optional<Stop>& stop) {
    if (!stop) return;
    stop_ = stop;
    if (settings().stop.ship) shipped_ = stop->leader;
    allocation_.clear();
}

void RunningTest::take(const journal::Arrival& arrival) {
    requireRange("the journal", arrival.variant, 0, static_cast<double>(names_.size() - 1));
    firstArrival_ = firstArrival_.value_or(now_);
    if (std::holds_alternative<TimeWindow>(settings().memory) &&
        (arrivals_.empty() || now_ - arrivals_.back().first >= std::chrono::seconds(1)))
        arrivals_.emplace_back(now_, users_);
    if (hasFixedOdds()) {
        journal::Split one{allocation(), std::vector<double>(names_.size())};
        one.actual[arrival.variant] = 1;
        split_.add(one);
    }
    waiting_.push_back({now_, breakdown_.placeOf(arrival.variant, now_, arrival.segment), Waiting::Silent});
    beliefs_.expect(std::array{Outcome(users_++, 0, arrival.variant, Outcome::Failure)});
    if (users_ == settings().stop.minUsers) enoughUsersAt_ = now_;
    if (arrival.converted) settle(users_ - 1, *arrival.converted);
    watch();
}

void RunningTest::take(const journal::Report& report) {
    const UserCount oldest = users_ - std::ssize(waiting_);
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
    Waiting& waiting = waiting_[user - users_ + std::ssize(waiting_)];
    const VariantId variant = breakdown_.variantAt(waiting.place);
    if (waiting.state == Waiting::Settled) return;
    if (std::exchange(waiting.state, Waiting::Settled) == Waiting::Converted) --pendingConversions_[variant];
    beliefs_.arrive(std::array{Outcome(user, 0, variant, converted ? Outcome::Conversion : Outcome::Failure)});
    breakdown_.count(waiting.place, converted);
    allocation_.clear();
    // As many outcomes lie between checks as in a simulation, so a rule that was calibrated there holds here.
    // Counted in arrivals, checks would end with the traffic, and a test shorter than its window would have
    // none.
    ++settled_;
    if (!stop_ && settings().stop.nextCheck(settled_ - 1) == settled_ && !checkSplit(split_).mismatch)
        stopWith(checkStop(settings().stop, beliefs_.read(0, users_),
                           deadlineWaits_ ? 0 : Days(now_ - *firstArrival_).count()));
}

Scenario RunningTest::after(const Change& change) const {
    const bool adds = std::holds_alternative<AddVariant>(change);
    if (!adds && !std::holds_alternative<RemoveVariant>(change))
        throw InputError("", "only the variants can be changed");
    if (adds && shipped_)
        throw InputError(
            "", "the test has shipped its winner, so a new variant would get nobody; start a new test");
    if (!adds && beliefs_.live().size() == 1) throw InputError("", "the last variant cannot be retired");
    if (adds)
        requireRange("the number of variants", static_cast<double>(names_.size() + 1), 0,
                     limits::analysedVariants);
    Scenario scenario = *scenario_;
    scenario.events.push_back({users_, change});
    return validated(std::move(scenario));
}

void RunningTest::take(const Change& change) {
    try {
        scenario_ = std::make_shared<const Scenario>(after(change));
    } catch (const InputError&) {
        return; // two servers made changes that clash, and the first stands
    }
    if (const auto* add = std::get_if<AddVariant>(&change))
        join(add->variant);
    else
        beliefs_.removeVariant(*find(std::get<RemoveVariant>(change).name));
    if (shipped_ && !isLive(*shipped_)) shipped_ = variantToShip(beliefs_.read(0, users_));
    chooser_.configure(settings().policy, beliefs_, names_);
    allocation_.clear();
}

void RunningTest::watch() {
    if (users_ == nextAlertCheck_) {
        monitor_.check(beliefs_.read(0, users_), spec_.reportsFailures ? 0 : std::ssize(waiting_));
        nextAlertCheck_ += Monitor::interval(beliefs_.live().size());
    }
    if (users_ == trace_.next()) trace_.add(sample());
}

// It passes whether or not more users come. Those who came before it are heard first, or the variant to ship
// would be chosen without the last attribution window's outcomes, which may be all of them.
std::optional<Stop> RunningTest::deadline(journal::Time now) const {
    const auto days = settings().stop.thresholds.find(StopCondition::Days);
    if (stop_ || !firstArrival_ || days == settings().stop.thresholds.end() ||
        users_ < settings().stop.minUsers)
        return std::nullopt;
    const journal::Time end =
        *firstArrival_ + std::chrono::floor<std::chrono::milliseconds>(Days(days->second));
    if (deadlineWaits_ &&
        (now < end || awaitsUsersFromBefore(std::max(end, enoughUsersAt_)) || checkSplit(split_).mismatch))
        return std::nullopt;
    return checkStop({{*days}}, beliefs_.read(0, users_), Days(now - *firstArrival_).count());
}

bool RunningTest::awaitsUsersFromBefore(journal::Time time) const {
    const auto oldest =
        std::ranges::find_if(waiting_, [](const Waiting& user) { return user.state != Waiting::Settled; });
    return oldest != waiting_.end() && oldest->since <= time;
}

bool RunningTest::needsDeadlineLine() const {
    return !deadlineWaits_ && !stop_ && settings().stop.thresholds.contains(StopCondition::Days);
}

bool RunningTest::isDue(journal::Time now) const {
    const auto* window = std::get_if<TimeWindow>(&settings().memory);
    return (!waiting_.empty() && waiting_.front().since + spec_.window() <= now) || deadline(now) ||
           (!arrivals_.empty() && Days(now - arrivals_.front().first).count() > window->days);
}

const std::vector<double>& RunningTest::allocation() {
    if (!allocation_.empty()) return allocation_;
    allocation_ = shipped_ ? std::vector<double>(names_.size()) : chooser_.chances(beliefs_, users_);
    if (shipped_) allocation_[*shipped_] = 1;
    return allocation_;
}

VariantId RunningTest::choose() {
    ++choices_;
    VariantId choice = beliefs_.live().back();
    if (chooser_.draws() && !shipped_) {
        chooser_.choose(beliefs_, choices_, {&choice, 1});
        return choice;
    }
    // The other policies go by the user's number, which is not known until the store has seen whether they are
    // new.
    double draw = dice_.uniform(choices_);
    for (const VariantId variant : beliefs_.live())
        if (draw -= allocation()[variant]; draw < 0) return variant;
    return choice;
}

Sample RunningTest::sample() const {
    Sample sample{.reading = beliefs_.read(0, users_),
                  .trueRates = std::vector<double>(beliefs_.live().size())};
    sample.standings = standings(sample.reading.posteriors());
    return sample;
}

TestState RunningTest::state() {
    TestState state{spec_,
                    {.scenario = scenario_,
                     .members = membersOf(*scenario_),
                     .now = sample(),
                     .trace = trace_,
                     .alerts = monitor_.alerts(),
                     .stop = stop_},
                    breakdown_.dataset(),
                    allocation(),
                    pendingConversions_,
                    split_};
    for (VariantId variant = 0; variant < names_.size(); ++variant) {
        state.run.readings.push_back(beliefs_.readVariant(variant, 0));
        state.run.now.conversions += std::llround(state.run.readings.back().seen.conversions);
    }
    state.data.variants = names_;
    state.data.source = "the test " + spec_.name;
    return state;
}

// After the stop, a team that splits its own traffic may well change its odds.
bool RunningTest::hasFixedOdds() const {
    return std::holds_alternative<FixedSplit>(settings().policy.rule) && !stop_;
}

bool RunningTest::needsSplitLines() const {
    if (std::holds_alternative<FixedSplit>(settings().policy.rule) || shipped_) return false;
    if (!std::holds_alternative<TopTwo>(settings().policy.rule) || beliefs_.live().size() < 3) return true;
    // Far behind the leader, top-two's challengers have chances too small to compute.
    return std::ranges::max(sample().standings.probBest) < 1 - 1e-6;
}

} // namespace banditlab
