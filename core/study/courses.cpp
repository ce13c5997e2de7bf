#include "core/study/courses.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace banditlab {
namespace {

constexpr int milestoneCount = 100;
constexpr std::size_t mostKept = 2'000;

} // namespace

Courses::Courses(const Scenario& scenario) : variants_(std::min(membersOf(scenario).size(), mostVariants)) {
    for (int i = 1; i <= milestoneCount; ++i) {
        const UserCount users =
            std::llround(static_cast<double>(scenario.users) * std::pow(double{1} * i / milestoneCount, 2));
        if (users > (milestones_.empty() ? 0 : milestones_.back())) milestones_.push_back(users);
    }
    regret_.resize(milestones_.size());
    bestShare_.resize(milestones_.size());
}

std::vector<Course> Courses::follow(RunBlock& block, const std::function<void(UserCount)>& advanceTo) const {
    std::vector<Course> courses(block.beliefs().evidence().runs());
    std::vector<UserCount> shownBest(courses.size());
    UserCount before = 0;
    for (const UserCount users : milestones_) {
        advanceTo(users);
        for (std::size_t run = 0; Course & course : courses) {
            const RunResult result = block.result(run);
            course.regret.push_back(static_cast<float>(result.regret));
            course.bestShare.push_back(
                static_cast<float>(result.shownBest - std::exchange(shownBest[run++], result.shownBest)) /
                static_cast<float>(users - before));
            for (std::size_t id = 0; id < variants_; ++id)
                course.shares.push_back(
                    id < result.visitors.size()
                        ? static_cast<float>(result.visitors[id] / static_cast<double>(users))
                        : 0);
        }
        before = users;
    }
    return courses;
}

void Courses::add(const Course& course, const RunResult& result) {
    for (std::size_t i = 0; i < milestones_.size(); ++i) {
        regret_[i].add(course.regret[i]);
        bestShare_[i].add(course.bestShare[i]);
    }
    if (kept_.size() < mostKept) kept_.push_back(std::make_shared<const Course>(course));
    ends_.push_back(
        {static_cast<float>(result.regret), result.namedWinner() ? static_cast<float>(result.stop->users) : 0});
}

template <class Figure>
Courses::Band Courses::band(Figure figure) const {
    std::vector<float> values(kept_.size());
    std::ranges::transform(kept_, values.begin(), [&](const auto& course) { return figure(*course); });
    const auto low = values.begin() + std::ssize(values) / 20;
    const auto high = values.end() - 1 - std::ssize(values) / 20;
    std::ranges::nth_element(values, low);
    const double lowest = *low;
    std::nth_element(low, high, values.end());
    return {lowest, *high};
}

Courses::Band Courses::regretBand(std::size_t milestone) const {
    return band([milestone](const Course& course) { return course.regret[milestone]; });
}

Courses::Band Courses::shareBand(std::size_t milestone, VariantId variant) const {
    return band([at = milestone * variants_ + variant](const Course& course) { return course.shares[at]; });
}

} // namespace banditlab
