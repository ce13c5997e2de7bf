#include "core/sim/study.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>

#include "core/base/checks.h"
#include "core/base/limits.h"
#include "core/sim/load.h"
#include "core/sim/run_block.h"

namespace banditlab {
namespace {

bool canHalt(const Scenario& scenario) {
    const auto halts = [](const StopRule& rule) { return !rule.thresholds.empty() && !rule.ship; };
    return halts(scenario.settings.stop) || std::ranges::any_of(scenario.events, [&](const Event& event) {
               const auto* set = std::get_if<Set<StopRule>>(&event.change);
               return set != nullptr && halts(set->value);
           });
}

// Roughly the most that one run holds: its windows, its pending outcomes, its log and its variants.
double bytesPerRun(const Scenario& scenario) {
    const auto variants = static_cast<double>(membersOf(scenario).size());
    double outcomes = 0;
    Settings settings = scenario.settings;
    Load load;
    const auto weigh = [&](double logged) {
        load.follow(settings);
        const auto* window = std::get_if<Window>(&settings.memory);
        const double counted =
            window ? static_cast<double>(window->size) * (window->clock == Clock::Variant ? variants : 1) : 0;
        outcomes = std::max(outcomes, counted + load.inTimeWindow() + load.pending() + logged);
    };
    weigh(0);
    for (const Event& event : scenario.events) {
        applySetting(event.change, settings);
        weigh(std::holds_alternative<Set<MemoryRule>>(event.change) ? OutcomeLog::capacity : 0);
    }
    return sizeof(Outcome) * std::min(outcomes, 2 * static_cast<double>(scenario.users)) + 1'000 * variants;
}

class StudyJob {
public:
    StudyJob(const std::vector<Scenario>& scenarios, const StudyOptions& options) : options_(options) {
        const UserCount horizon = std::ranges::min(scenarios, {}, &Scenario::users).users;
        for (const Scenario& scenario : scenarios) {
            own_.push_back(enlist(scenario, RunBlock::Mode::Plain));
            Scenario comparable = scenario;
            std::tie(comparable.seed, comparable.users) = std::tie(scenarios.front().seed, horizon);
            if (scenarios.size() > 1)
                paired_.push_back(
                    enlist(comparable, canHalt(scenario) ? RunBlock::Mode::Comparison : RunBlock::Mode::Plain));
            StudyFigures& figures = study_.figures.emplace_back();
            for (const Member& member : membersOf(scenario))
                if (member.joins < scenario.users) figures.shares.emplace_back(member.spec.name, RunningMean());
        }
        study_.differences.resize(scenarios.size() - 1);

        constexpr double bytesPerThread = 256e6;
        blockSize_ =
            std::min<std::int64_t>(mostRunsInBlock, (options.runs + options.threads - 1) / options.threads);
        // A block goes on until its last run stops, so runs that stop go in smaller ones.
        if (std::ranges::any_of(scenarios, canHalt)) blockSize_ = std::min<std::int64_t>(blockSize_, laneGroup);
        for (const Scenario& scenario : scenarios)
            blockSize_ =
                std::clamp<std::int64_t>(std::llround(bytesPerThread / bytesPerRun(scenario)), 1, blockSize_);
    }

    void work() {
        for (std::int64_t first = 0; (first = nextRun_.fetch_add(blockSize_)) < options_.runs;) {
            const std::size_t runs = std::min(blockSize_, options_.runs - first);
            std::vector<Results> results(runs);
            for (const auto& [scenario, mode] : distinct_) {
                RunBlock block(scenario, first, runs, mode);
                block.advanceTo(scenario->users);
                for (std::size_t run = 0; run < runs; ++run) results[run].push_back(block.result(run));
            }
            handIn(first, std::move(results));
        }
    }

    const Study& study() const { return study_; }

private:
    using Results = std::vector<RunResult>; ///< one run's, for each distinct scenario

    std::size_t enlist(const Scenario& scenario, RunBlock::Mode mode) {
        const auto same = std::ranges::find_if(
            distinct_, [&](const auto& other) { return *other.first == scenario && other.second == mode; });
        if (same != distinct_.end()) return same - distinct_.begin();
        distinct_.emplace_back(std::make_shared<const Scenario>(scenario), mode);
        return distinct_.size() - 1;
    }

    // Runs are counted in order of number, since the order of a sum changes its last bits.
    void handIn(std::int64_t first, std::vector<Results> results) {
        const std::scoped_lock lock(mutex_);
        early_.emplace(first, std::move(results));
        while (const auto next = early_.extract(counted_))
            for (const Results& run : next.mapped()) count(run);
        if (options_.progress) options_.progress(counted_);
    }

    void count(const Results& results) {
        for (std::size_t i = 0; i < own_.size(); ++i) {
            const RunResult& result = results[own_[i]];
            const auto users = static_cast<double>(result.users);
            StudyFigures& figures = study_.figures[i];
            figures.regret.add(result.regret);
            figures.conversions.add(static_cast<double>(result.conversions));
            figures.users.add(users);
            figures.stopped.add(result.stop ? 1 : 0);
            for (std::size_t id = 0; id < figures.shares.size(); ++id)
                figures.shares[id].second.add(id < result.visitors.size() ? result.visitors[id] / users : 0);
        }
        for (std::size_t i = 1; i < paired_.size(); ++i) {
            const RunResult& base = results[paired_.front()];
            const RunResult& other = results[paired_[i]];
            study_.differences[i - 1].regret.add(other.regret - base.regret);
            study_.differences[i - 1].conversions.add(
                static_cast<double>(other.conversions - base.conversions));
        }
        ++counted_;
    }

    const StudyOptions& options_;
    std::vector<std::pair<std::shared_ptr<const Scenario>, RunBlock::Mode>> distinct_;
    std::vector<std::size_t> own_;    ///< each scenario's place in distinct_
    std::vector<std::size_t> paired_; ///< and that of its comparable form
    std::int64_t blockSize_ = 1;
    std::atomic<std::int64_t> nextRun_ = 0;

    std::mutex mutex_;
    std::map<std::int64_t, std::vector<Results>> early_; ///< by first run
    std::int64_t counted_ = 0;
    Study study_;
};

} // namespace

Study runStudy(const std::vector<Scenario>& scenarios, const StudyOptions& options) {
    requireRange("runs", static_cast<double>(options.runs), 1, limits::runs);
    requireRange("threads", options.threads, 1, 1'024);
    StudyJob job(scenarios, options);
    std::vector<std::future<void>> helpers;
    for (unsigned i = 1; i < options.threads; ++i)
        helpers.push_back(std::async(std::launch::async, &StudyJob::work, &job));
    job.work();
    for (auto& helper : helpers) helper.get();
    return job.study();
}

} // namespace banditlab
