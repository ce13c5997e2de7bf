#include "core/study/study.h"

#include <algorithm>

namespace banditlab {
namespace {

StudyFigures blankFigures(const Scenario& scenario) {
    StudyFigures figures;
    for (const Member& member : membersOf(scenario))
        if (member.joins < scenario.users) figures.shares.emplace_back(member.spec.name, RunningMean());
    return figures;
}

void count(const RunResult& result, StudyFigures& figures) {
    const auto users = static_cast<double>(result.users);
    figures.regret.add(result.regret);
    figures.conversions.add(static_cast<double>(result.conversions));
    figures.efficiency.add(result.bestPossible > 0 ? 1 - result.regret / result.bestPossible : 1);
    figures.users.add(users);
    figures.stopped.add(result.stop ? 1 : 0);
    figures.pickedBest.add(result.namedWinner() && result.leaderWasBest ? 1 : 0);
    figures.pickedWrong.add(result.namedWinner() && !result.leaderWasBest ? 1 : 0);
    if (result.namedWinner()) {
        figures.usersToDecide.add(static_cast<double>(result.stop->users));
        figures.daysToDecide.add(result.stopDay);
    }
    for (std::size_t id = 0; id < figures.shares.size(); ++id)
        figures.shares[id].second.add(id < result.visitors.size() ? result.visitors[id] / users : 0);
}

class StudyJob {
public:
    StudyJob(const std::vector<Scenario>& scenarios, const StudyOptions& options) : options_(options) {
        for (const Scenario& scenario : scenarios) {
            if (scenario.world.rates != scenarios.front().world.rates) study_.sameRates = false;
            if (!options.comparison) {
                own_.push_back(placeOf(scenario, RunBlock::Mode::Plain));
                study_.figures.push_back(blankFigures(scenario));
            }
            if (!options.comparison && scenarios.size() == 1) break;
            const Scenario common = onCommonGround(scenario, scenarios);
            compared_.push_back(
                placeOf(common, canHalt(common) ? RunBlock::Mode::Comparison : RunBlock::Mode::Plain));
            study_.compared.push_back(blankFigures(common));
            if (options.comparison) study_.curves.emplace_back(common);
        }
        study_.differences.resize(scenarios.size() - 1);
        blankCurves_ = study_.curves;
    }

    std::function<void()> work(RunRange range) {
        std::vector<BlockResults> results(distinct_.size());
        for (std::size_t i = 0; i < distinct_.size(); ++i) {
            const auto& [scenario, mode] = distinct_[i];
            RunBlock block(scenario, range.first, range.count, mode);
            const auto advanceTo = [&](UserCount users) { advance(block, users, options_.progress); };
            if (options_.comparison)
                results[i].curves =
                    blankCurves_[std::ranges::find(compared_, i) - compared_.begin()].follow(block, advanceTo);
            advanceTo(scenario->users);
            for (std::int64_t run = 0; run < range.count; ++run) results[i].ends.push_back(block.result(run));
        }
        return [this, range, results = std::move(results)] {
            for (std::int64_t run = 0; run < range.count; ++run) countRun(results, range.first, run);
            if (options_.afterBlock) options_.afterBlock(study_);
        };
    }

    const Study& study() const { return study_; }

private:
    struct BlockResults {
        std::vector<RunResult> ends;
        std::vector<RunCurve> curves;
    };

    // A scenario is often the same in both of its roles, and is then run once.
    std::size_t placeOf(const Scenario& scenario, RunBlock::Mode mode) {
        const auto same = std::ranges::find_if(
            distinct_, [&](const auto& other) { return *other.first == scenario && other.second == mode; });
        if (same != distinct_.end()) return same - distinct_.begin();
        distinct_.emplace_back(std::make_shared<const Scenario>(scenario), mode);
        return distinct_.size() - 1;
    }

    void countRun(const std::vector<BlockResults>& results, std::int64_t first, std::int64_t run) {
        for (std::size_t i = 0; i < own_.size(); ++i) {
            count(results[own_[i]].ends[run], study_.figures[i]);
            if (options_.afterRun) options_.afterRun(first + run, i, results[own_[i]].ends[run]);
        }
        for (std::size_t i = 0; i < compared_.size(); ++i) {
            const RunResult& result = results[compared_[i]].ends[run];
            count(result, study_.compared[i]);
            if (options_.comparison) study_.curves[i].add(results[compared_[i]].curves[run], result);
            if (i == 0) continue;
            const RunResult& base = results[compared_.front()].ends[run];
            const auto extra = static_cast<double>(result.conversions - base.conversions);
            study_.differences[i - 1].regret.add(result.regret - base.regret);
            study_.differences[i - 1].conversions.add(extra);
            const double won = extra > 0 ? 1 : 0;
            study_.differences[i - 1].wins.add(extra == 0 ? 0.5 : won);
        }
    }

    const StudyOptions& options_;
    std::vector<std::pair<std::shared_ptr<const Scenario>, RunBlock::Mode>> distinct_;
    std::vector<std::size_t> own_;       ///< each scenario's place in distinct_
    std::vector<std::size_t> compared_;  ///< and that of its form for a comparison
    std::vector<RunCurves> blankCurves_; ///< which any thread may read
    Study study_;
};

} // namespace

// The delta method for a ratio of paired means. The covariance follows from the variance of the difference.
std::optional<Estimate> Study::regretReduction(std::size_t scenario) const {
    const RunningMean& base = compared.front().regret;
    const RunningMean& other = compared[scenario].regret;
    if (!(base.mean() > 0)) return std::nullopt;
    const auto variance = [](const RunningMean& figure) { return std::pow(figure.standardError(), 2); };
    const double ratio = other.mean() / base.mean();
    const double covariance =
        (variance(base) + variance(other) - variance(differences[scenario - 1].regret)) / 2;
    const double spread = variance(other) - 2 * ratio * covariance + ratio * ratio * variance(base);
    return Estimate{1 - ratio, std::sqrt(std::max(spread, 0.0)) / base.mean()};
}

Scenario onCommonGround(Scenario scenario, std::span<const Scenario> all) {
    scenario.seed = all.front().seed;
    scenario.users = std::ranges::min_element(all, {}, &Scenario::users)->users;
    return scenario;
}

Study runStudy(const std::vector<Scenario>& scenarios, const StudyOptions& options) {
    StudyJob job(scenarios, options);
    forEachBlock(options.runs, blockSizeFor(scenarios, options.runs.count, options.threads), options.threads,
                 options.progress, [&job](RunRange block) { return job.work(block); });
    return job.study();
}

} // namespace banditlab
