#include "tests/support/scenarios.h"

#include <rapidcheck.h>

#include "core/base/input_error.h"
#include "core/sim/edits.h"
#include "core/sim/validation.h"

namespace banditlab {
namespace {

bool coin() {
    return pick(0, 1) == 1;
}

double sometimes(double low, double high) {
    return coin() ? pickReal(low, high) : 0;
}

Beta pickPrior() {
    return coin() ? uniformPrior : Beta{pickReal(0.01, 3), pickReal(0.01, 3)};
}

AddSimulatedVariant pickVariant(const Scenario& scenario) {
    const double rate = pickReal(0, 1);
    VariantSpec variant{unusedName(scenario)};
    if (pick(0, 3) == 0) variant.prior = pickPrior();
    if (pick(0, 3) == 0) variant.evidence = {pickReal(0, 40), static_cast<double>(pick(40, 200))};
    return {variant, rate};
}

Policy pickPolicy(const std::string& name) {
    const std::array<Policy::Rule, 6> rules{
        Thompson(), TopTwo(), FixedSplit(), FixedSplit{{{name, 2.5}}}, EpsilonGreedy{0.2}, Ucb1()};
    return {rules[pick(0, 5)], sometimes(0, 0.2)};
}

StopRule pickStop() {
    const std::array<double, 6> thresholds{0.99, 0.001, 0.01, 0.8, 0.01, 2};
    const auto condition = pick(0, 5);
    return {
        {{static_cast<StopCondition>(condition), thresholds[condition]}}, pick(20, 300), pick(0, 800), coin()};
}

} // namespace

Scenario passkey(UserCount users) {
    return Scenario::of(users, {{"A", 3244.0 / 4625}, {"B", 1433.0 / 2100}, {"C", 1396.0 / 2022}});
}

Scenario passkeyWith(UserCount users, const std::vector<Change>& settings) {
    Scenario scenario = passkey(users);
    for (const Change& setting : settings) applySetting(setting, scenario);
    return scenario;
}

Scenario spread(std::size_t variants, double low, double high, UserCount users) {
    Scenario scenario{.users = users};
    for (std::size_t i = 0; i < variants; ++i)
        scenario.addVariant({"V" + std::to_string(i + 1)},
                            std::lerp(low, high, static_cast<double>(i) / static_cast<double>(variants - 1)));
    return scenario;
}

std::shared_ptr<const Scenario> shared(const Scenario& scenario) {
    return std::make_shared<const Scenario>(validated(scenario));
}

RunView viewAt(const Scenario& scenario, UserCount users) {
    WatchedRun run(shared(scenario), scenario.run, WatchedRun::For::Window);
    run.advanceTo(users);
    return run.view();
}

bool sameView(const RunView& first, const RunView& second) {
    bool same = first.now == second.now && first.readings == second.readings && first.alerts == second.alerts &&
                first.stop == second.stop && first.finished == second.finished &&
                first.trace.size() == second.trace.size();
    for (std::size_t i = 0; same && i < first.trace.size(); ++i) same = first.trace[i] == second.trace[i];
    return same;
}

std::int64_t pick(std::int64_t low, std::int64_t high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

double pickReal(double low, double high) {
    return std::lerp(low, high, static_cast<double>(pick(0, 9'973)) / 9'973);
}

MemoryRule pickMemory() {
    const Clock clock = coin() ? Clock::Variant : Clock::Experiment;
    return std::array<MemoryRule, 4>{RememberAll(), Decay{pickReal(0.9, 1), clock}, Window{pick(1, 300), clock},
                                     TimeWindow{pickReal(0.01, 1)}}[pick(0, 3)];
}

Change pickChange(const Scenario& scenario, UserCount at) {
    std::vector<Member> live = membersOf(scenario);
    std::erase_if(live, [at](const Member& member) { return !member.liveAt(at); });
    const std::string name = live[pick(0, std::ssize(live) - 1)].spec.name;
    const UserCount over = coin() ? pick(1, 500) : 0;
    const std::array<Change, std::variant_size_v<Change>> changes{
        pickVariant(scenario),
        RemoveVariant{name},
        SetRate{name, pickReal(0, 1), over},
        ShiftRates{pickReal(-0.3, 0.3), over},
        Set<Policy>{pickPolicy(name)},
        Set<MemoryRule>{pickMemory()},
        Set<Beta>{pickPrior()},
        Set<Feedback>{{sometimes(0, 400), coin() ? Feedback::Delay::Exponential : Feedback::Delay::Fixed,
                       sometimes(0, 200), sometimes(0, 0.5), coin()}},
        Set<StopRule>{pickStop()},
        Set<Cycles>{{{coin() ? std::optional(name) : std::nullopt, pickReal(-0.2, 0.2), pickReal(0.1, 7)}}},
        Set<Traffic>{{pickReal(5, 60), {1, 2, sometimes(0, 3), 1, 1, sometimes(0, 1), 0.5}}}};
    return changes[pick(0, changes.size() - 1)];
}

Scenario pickScenario() {
    Scenario scenario{.seed = static_cast<std::uint64_t>(pick(0, 1'000'000)), .users = pick(1, 2'500)};
    scenario.world.traffic.usersPerHour = 30;
    for (auto variants = pick(0, 9) == 0 ? 18 : pick(1, 4); variants > 0; --variants) {
        const auto [variant, rate] = pickVariant(scenario);
        scenario.addVariant(variant, rate);
    }
    for (auto changes = pick(0, 12); changes > 0; --changes) {
        const UserCount at = coin() ? pick(0, scenario.users) : 0;
        try {
            scenario = withChange(scenario, at, pickChange(scenario, at));
        } catch (const InputError&) {
            continue; // it would have removed the last variant
        }
    }
    return scenario;
}

} // namespace banditlab
