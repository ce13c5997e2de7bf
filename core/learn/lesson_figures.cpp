#include "core/learn/lesson_figures.h"

#include <deque>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/base/overloaded.h"
#include "core/formats/findings_json.h"
#include "core/formats/run_json.h"
#include "core/formats/study_json.h"
#include "core/sim/watched_run.h"

namespace banditlab {
namespace {

constexpr UserCount usersBetweenLooks = 50;

Json printedFor(const Stage& source, const Progress& progress) {
    const Project& project = source.project;
    if (source.page == Page::Analyse) return findingsJson(examine(*project.data, project.analysis, progress));
    if (source.page == Page::Compare) {
        const ComparisonResults::Request request = project.comparisonRequest();
        const StudyOptions options{
            .runs = {.count = request.runs}, .threads = allCores(), .progress = progress};
        return studyJson(runStudy(request.scenarios, options), request.names);
    }
    WatchedRun run(project.branches.front().scenario, project.scenario().run, WatchedRun::For::Result);
    while (run.position() < source.from && !run.block().finished()) {
        run.advanceTowards(source.from);
        progress.check();
    }
    return runJson(run.view());
}

double numberAt(const Json& json, const std::string& path) try {
    const Json::json_pointer pointer(path);
    if (json.contains(pointer) && json[pointer].is_number()) return json[pointer].get<double>();
    Json::json_pointer found = pointer;
    while (!json.contains(found) || !json[found].is_structured()) found.pop_back();
    std::set<std::string> keys;
    for (const auto& item : json[found].items()) keys.insert(item.key());
    throw InputError("", fmt::format(R"(the command's JSON has no number at "{}"; "{}" has {})", path,
                                     found.to_string(), fmt::join(keys, ", ")));
} catch (const Json::exception&) {
    throw InputError("", fmt::format(R"("{}" is not a path such as /variants/0/mean)", path));
}

/// One number from each run, in order.
std::vector<double> overRuns(const Stage& source, const Progress& progress,
                             const std::function<std::vector<double>(RunBlock&, std::size_t runs)>& measure) {
    const std::shared_ptr<const Scenario>& scenario = source.project.branches.front().scenario;
    const std::int64_t runs = source.project.comparison.runs;
    std::vector<double> all;
    forEachBlock({0, runs}, blockSizeFor({scenario.get(), 1}, runs, allCores()), allCores(), progress,
                 [&](RunRange range) {
                     RunBlock block(scenario, range.first, range.count);
                     return [&all, some = measure(block, range.count)] {
                         all.insert(all.end(), some.begin(), some.end());
                     };
                 });
    return all;
}

/// When the variant first led in each run; the run's length if it never did.
std::vector<double> firstLeads(RunBlock& block, std::size_t runs, VariantId variant, UserCount window,
                               const Progress& progress) {
    const auto never = static_cast<double>(block.scenario()->users);
    std::vector<double> leads(runs, never);
    // For each run, the visitors by variant at its recent looks. The oldest is the window's start.
    std::vector<std::deque<std::vector<double>>> looks(runs, {{}});
    while (!block.finished() && std::ranges::count(leads, never) > 0) {
        advance(block, block.position() + usersBetweenLooks, progress);
        for (std::size_t run = 0; run < runs; ++run) {
            std::vector<double> visitors = block.result(run).visitors;
            if (window > 0) looks[run].push_back(visitors);
            if (std::ssize(looks[run]) > window / usersBetweenLooks + 1) looks[run].pop_front();
            std::ranges::transform(visitors, looks[run].front(), visitors.begin(), std::minus{});
            if (std::ranges::max_element(visitors) - visitors.begin() == variant)
                leads[run] = std::min(leads[run], static_cast<double>(block.position()));
        }
    }
    return leads;
}

/// Computes a figure of any kind. Figures that are read from the same JSON share one run of its command.
class FigureEvaluator {
public:
    explicit FigureEvaluator(const Progress& progress) : progress_(progress) {}

    double operator()(const Stage& source, const LessonFigure::Printed& figure) {
        auto known = std::ranges::find(outputs_, source, &Output::source);
        if (known == outputs_.end()) known = outputs_.insert(known, {source, printedFor(source, progress_)});
        const double value = numberAt(known->json, figure.path);
        return figure.over ? value / numberAt(known->json, *figure.over) : value;
    }

    double operator()(const Stage& source, const LessonFigure::Lead& figure) const {
        const VariantId variant = source.findVariant(figure.variant).value();
        std::vector<double> leads = overRuns(source, progress_, [&](RunBlock& block, std::size_t runs) {
            return firstLeads(block, runs, variant, figure.window, progress_);
        });
        std::ranges::sort(leads);
        return leads[std::llround(figure.quantile * static_cast<double>(leads.size() - 1))];
    }

    double operator()(const Stage& source, const LessonFigure::Uneven& figure) const {
        const VariantId variant = source.findVariant(figure.variant).value();
        const std::vector<double> shares = overRuns(source, progress_, [&](RunBlock& block, std::size_t runs) {
            advance(block, block.scenario()->users, progress_);
            std::vector<double> some;
            for (std::size_t run = 0; run < runs; ++run) {
                const RunResult result = block.result(run);
                some.push_back(variant < result.visitors.size()
                                   ? result.visitors[variant] / static_cast<double>(result.users)
                                   : 0);
            }
            return some;
        });
        const auto outside = [&](double share) {
            return share < figure.range.low || share > figure.range.high;
        };
        return static_cast<double>(std::ranges::count_if(shares, outside)) / static_cast<double>(shares.size());
    }

private:
    struct Output {
        Stage source;
        Json json;
    };

    const Progress& progress_;
    std::vector<Output> outputs_;
};

} // namespace

FigureValues computeFigures(const Lesson& lesson, const Progress& progress,
                            const std::function<void(const FigureValues&)>& soFar) {
    std::vector<std::string> order;
    for (const Lesson::Step& step : lesson.steps)
        for (const auto& [name, isFigure] : passagesOf(step.text))
            if (isFigure) order.push_back(name);
    for (const auto& [name, figure] : lesson.figures) order.push_back(name);

    FigureEvaluator compute(progress);
    FigureValues values;
    for (const std::string& name : order) {
        if (values.contains(name)) continue;
        const LessonFigure& figure = lesson.figures.at(name);
        try {
            values[name] = std::visit([&](const auto& measure) { return compute(figure.source, measure); },
                                      figure.measure);
        } catch (const InputError& fault) {
            throw InputError("figures." + name, fault.cause());
        }
        soFar(values);
    }
    return values;
}

std::string figureText(const LessonFigure& figure, double value) {
    if (!std::isfinite(value)) return "–";
    if (!figure.percent) return grouped(value, figure.decimals);
    return value > 0 && value < 1 ? percent(value, figure.decimals)
                                  : grouped(100 * value, figure.decimals) + "%";
}

std::vector<std::string> falseClaims(const Lesson& lesson, const FigureValues& values) {
    const Overloaded resolve{[](double number) { return number; },
                             [&](const std::string& name) { return values.at(name); }};
    std::vector<std::string> faults;
    for (const auto& entry : lesson.figures) {
        const std::string& name = entry.first;
        const LessonFigure& figure = entry.second;
        const auto check = [&](const std::optional<LessonFigure::Bound>& bound, const char* word, auto holds) {
            if (!bound) return;
            const double value = values.at(name);
            const double limit = std::visit(resolve, *bound);
            if (!holds(value, limit))
                faults.push_back(fmt::format("The lesson claims that {} is {} {}, but it is {}.", name, word,
                                             plain(limit), plain(value)));
        };
        check(figure.above, "above", std::greater{});
        check(figure.below, "below", std::less{});
    }
    return faults;
}

} // namespace banditlab
