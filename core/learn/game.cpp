#include "core/learn/game.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/glossary.h"
#include "core/report/run_charts.h"

namespace banditlab {
namespace {

constexpr auto banditName = "Thompson sampling";

// The gaps are wide enough to be found in so few users, and narrow enough to mislead.
Scenario gameScenario(std::uint64_t seed) {
    constexpr std::size_t worstRates = 6; // from 15% to 40%
    constexpr std::size_t ordersOfThree = 6;
    const Stream random = Stream(seed).child(-1);
    const double worst = 0.15 + 0.05 * static_cast<double>(random.index(0, worstRates));
    std::array rates{worst, worst + 0.12, worst + 0.27};
    const std::size_t order = random.index(1, ordersOfThree);
    for (std::size_t i = 0; i < order; ++i) std::ranges::next_permutation(rates);
    Scenario scenario = Scenario::of(Game::users, {{"A", rates[0]}, {"B", rates[1]}, {"C", rates[2]}});
    scenario.seed = seed;
    return scenario;
}

RunView viewOf(const Scenario& scenario, UserCount users) {
    WatchedRun run(std::make_shared<const Scenario>(scenario), 0, WatchedRun::For::Window);
    run.advanceTo(users);
    return run.view();
}

} // namespace

Game::Game(std::uint64_t seed) : scenario_(gameScenario(seed)), played_(scenario_) {
    replay();
}

void Game::replay() {
    player_ = viewOf(played_, std::ssize(played_.events));
    bandit_ = viewOf(scenario_, std::ssize(played_.events));
}

void Game::show(VariantId variant) {
    if (isOver()) return;
    FixedSplit only;
    for (VariantId id = 0; id < scenario_.experiment.variants.size(); ++id)
        only.weights[scenario_.experiment.variants[id].name] = id == variant ? 1 : 0;
    played_.events.push_back({std::ssize(played_.events), Set<Policy>{{only}}});
    replay();
    outcomes_.push_back(player_.lastServed->outcome);
    if (!isOver()) return;
    // Run 0 is the one that the player has met.
    others_ =
        runStudy({scenario_}, {.runs = {.first = 1, .count = otherRuns}, .threads = 1, .comparison = true});
}

double Game::standing() const {
    constexpr double tie = 1e-3; // regrets this close count as equal
    const auto worse = [this](const RunCurves::End& run) { return run.regret > player_.now.regret + tie; };
    return static_cast<double>(std::ranges::count_if(others_.curves.front().ends(), worse)) / otherRuns;
}

Headline Game::headline() const {
    const auto conversions = [](const RunView& view) {
        return counted(static_cast<double>(view.now.conversions), "conversion");
    };
    if (outcomes_.empty())
        return {
            "Which variant will you show the first user?",
            fmt::format(
                "Each has a hidden conversion rate. Win as many conversions as you can from {} users, while "
                "Thompson sampling meets the same ones.",
                users)};
    if (!isOver())
        return {
            fmt::format("{} {}. {} to go.", scenario_.experiment.variants[outcomes_.back().variant()].name,
                        outcomes_.back().kind() == Outcome::Conversion ? "converted" : "did not convert",
                        counted(static_cast<double>(users - player_.now.users()), "user")),
            fmt::format("You have {}. Thompson sampling has {}.", conversions(player_), conversions(bandit_))};
    return {
        fmt::format("You won {}, and Thompson sampling won {}.", conversions(player_), bandit_.now.conversions),
        fmt::format("That includes luck. Judged by choices alone, showing worse variants cost you {} "
                    "conversions, and cost it {}. "
                    "By that measure you beat {} of {} other runs of Thompson sampling on these rates.",
                    grouped(player_.now.regret, 1), grouped(bandit_.now.regret, 1), percent(standing(), 0),
                    grouped(otherRuns))};
}

std::vector<Chart> Game::charts() const {
    IntervalCache intervals;
    if (!isOver()) {
        Chart beliefs = runChart(RunChart::Posteriors, player_, nullptr, {.hideTrueRates = true}, intervals);
        beliefs.caption = "From your results so far";
        return {beliefs};
    }
    constexpr std::size_t playerColour = 4; // in the palette; not one of the three variants'
    constexpr double roomForMark = 1.05;
    Chart regret = runChart(RunChart::Regret, player_, &bandit_, {.rivalName = banditName}, intervals);
    regret.marks.clear();
    regret.series.back().name = "You";
    regret.series.back().colour = playerColour;
    Chart spread = studyChart(StudyChart::FinalRegret, others_, {banditName});
    spread.title = fmt::format("You among {} runs", grouped(otherRuns));
    spread.series.front().colour.reset();
    spread.marks = {{player_.now.regret, "You"}};
    spread.x.range.high = std::max(spread.x.range.high, roomForMark * player_.now.regret);
    spread.x.bounds.high = spread.x.range.high;
    return {regret, spread};
}

Table Game::table() const {
    std::vector<Table::Row> rows;
    for (std::size_t id = 0; id < scenario_.experiment.variants.size(); ++id) {
        const Counts mine = player_.readings[id].seen;
        const Counts its = bandit_.readings[id].seen;
        const auto score = [](Counts counts) {
            return fmt::format("{} of {}", counts.conversions, counts.visitors);
        };
        rows.push_back({{scenario_.experiment.variants[id].name, score(mine), isOver() ? score(its) : "?",
                         isOver() ? percent(scenario_.world.rates[id], 0) : "?"},
                        id});
    }
    return withRows(
        {{{"Variant"}, {"You converted"}, {"Thompson sampling converted"}, {"True rate", glossary::trueRate}}},
        rows);
}

} // namespace banditlab
