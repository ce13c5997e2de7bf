#include "core/study/run_curves.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace banditlab {
namespace {

constexpr int milestoneCount = 100;
constexpr std::size_t mostKept = 2'000;

} // namespace

RunCurves::RunCurves(const Scenario& scenario) : variants_(std::min(membersOf(scenario).size(), mostVariants)) {
    for (int i = 1; i <= milestoneCount; ++i) {
        const UserCount users = std::llround(static_cast<double>(scenario.users) *
                                             std::pow(static_cast<double>(i) / milestoneCount, 2));
        if (users > (milestones_.empty() ? 0 : milestones_.back())) milestones_.push_back(users);
    }
    regret_.resize(milestones_.size());
    bestShare_.resize(milestones_.size());
}

std::vector<RunCurve> RunCurves::follow(RunBlock& block,
                                        const std::function<void(UserCount)>& advanceTo) const {
    std::vector<RunCurve> curves(block.beliefs().evidence().runs());
    std::vector<UserCount> shownBest(curves.size());
    UserCount before = 0;
    for (const UserCount users : milestones_) {
        advanceTo(users);
        for (std::size_t run = 0; run < curves.size(); ++run) {
            RunCurve& curve = curves[run];
            RunResult result = block.result(run);
            curve.regret.push_back(static_cast<float>(result.regret));
            curve.bestShare.push_back(static_cast<float>(result.shownBest - shownBest[run]) /
                                      static_cast<float>(users - before));
            shownBest[run] = result.shownBest;
            result.visitors.resize(variants_); // those still to join have none
            for (const double visitors : result.visitors)
                curve.shares.push_back(static_cast<float>(visitors / static_cast<double>(users)));
        }
        before = users;
    }
    return curves;
}

void RunCurves::add(const RunCurve& curve, const RunResult& result) {
    for (std::size_t i = 0; i < milestones_.size(); ++i) {
        regret_[i].add(curve.regret[i]);
        bestShare_[i].add(curve.bestShare[i]);
    }
    if (kept_.size() < mostKept) kept_.push_back(std::make_shared<const RunCurve>(curve));
    ends_.push_back(
        {static_cast<float>(result.regret), result.namedWinner() ? static_cast<float>(result.stop->users) : 0});
}

template <class Figure>
RunCurves::Band RunCurves::band(Figure figure) const {
    std::vector<float> values(kept_.size());
    std::ranges::transform(kept_, values.begin(), [&](const auto& curve) { return figure(*curve); });
    const auto low = values.begin() + std::ssize(values) / 20;
    const auto high = values.end() - 1 - std::ssize(values) / 20;
    std::ranges::nth_element(values, low);
    const double lowest = *low;
    std::nth_element(low, high, values.end());
    return {lowest, *high};
}

RunCurves::Band RunCurves::regretBand(std::size_t milestone) const {
    return band([milestone](const RunCurve& curve) { return curve.regret[milestone]; });
}

RunCurves::Band RunCurves::shareBand(std::size_t milestone, VariantId variant) const {
    return band([at = milestone * variants_ + variant](const RunCurve& curve) { return curve.shares[at]; });
}

} // namespace banditlab
