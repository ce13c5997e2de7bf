#include "core/report/run_plotter.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/numeric/interval.h"
#include "core/report/charted_variants.h"
#include "core/report/descriptions.h"
#include "core/view/value_text.h"

namespace banditlab {
namespace {

constexpr UserCount shortestAxis = 20;
constexpr std::size_t mostMarks = 200;

} // namespace

RunPlotter::RunPlotter(const RunView& view, const ChartOptions& options, const RunView* beside,
                       std::size_t mostPoints)
    : view_(view), options_(options), beside_(beside) {
    if (options.timeAxis == TimeAxis::Days && view.scenario) calendar_.emplace(*view.scenario);
    pickVariants();
    pickSamples(mostPoints);
}

double RunPlotter::xOf(UserCount users) const {
    return calendar_ ? calendar_->dayAt(static_cast<double>(users)) : static_cast<double>(users);
}

void RunPlotter::pickVariants() {
    std::vector<double> weight;
    for (const VariantReading& variant : view_.readings)
        weight.push_back(variant.visitors() / static_cast<double>(view_.now.users() + 1));
    for (std::size_t i = 0; const VariantReading& variant : view_.now.reading.variants)
        weight[variant.id] += view_.now.standings.probBest[i++];

    others_.resize(weight.size());
    std::iota(others_.begin(), others_.end(), 0);
    std::ranges::stable_sort(others_, std::greater{}, [&](VariantId variant) { return weight[variant]; });
    const auto cut =
        others_.begin() + static_cast<std::ptrdiff_t>(std::min(mostChartedVariants, others_.size()));
    shown_.assign(others_.begin(), cut);
    others_.erase(others_.begin(), cut);
    std::ranges::sort(shown_);
}

void RunPlotter::pickSamples(std::size_t mostPoints) {
    const Trace& trace = view_.trace;
    const auto spacing = static_cast<double>(trace.spacing());
    const auto indexAt = [&](double x) {
        const double users = calendar_ ? calendar_->userAt(x) : x;
        return static_cast<std::size_t>(
            std::clamp(users / spacing, 0.0, static_cast<double>(trace.size() - 1)));
    };
    std::size_t first = options_.timeZoom ? indexAt(options_.timeZoom->low) : 0;
    const std::size_t last = options_.timeZoom ? indexAt(options_.timeZoom->high) : trace.size() - 1;
    // Every nth sample counted from the start, so that a growing line does not shimmer.
    const std::size_t stride = (last - first) / mostPoints + 1;
    if (beside_)
        first = std::max<std::size_t>(
            first,
            firstDifference(*view_.scenario, *beside_->scenario).value_or(view_.now.users()) / trace.spacing());
    for (std::size_t i = first / stride * stride; i < std::min(last + stride + 1, trace.size()); i += stride)
        if (trace[i].users() < view_.now.users()) samples_.emplace_back(xOf(trace[i].users()), &trace[i]);
    samples_.emplace_back(xOf(view_.now.users()), &view_.now);
}

std::string RunPlotter::nameOf(const std::string& plain) const {
    return beside_ ? fmt::format("{} ({})", plain, options_.rivalName) : plain;
}

std::size_t RunPlotter::colourOf(VariantId variant) const {
    if (beside_ == nullptr) return variant;
    const std::vector<Member>& members = beside_->members;
    const auto same =
        std::ranges::find(members, view_.nameOf(variant),
                          [](const Member& member) -> const std::string& { return member.spec.name; });
    return same != members.end() ? same - members.begin() : std::max<std::size_t>(variant, members.size());
}

Series RunPlotter::line(VariantId variant, const Measure& measure) const {
    Series series{nameOf(view_.nameOf(variant)), colourOf(variant), lineStyle(), {}, beside_ == nullptr};
    for (const auto& [x, sample] : samples_)
        if (const auto value = measure(view_, *sample, variant))
            series.points.push_back({x, *value, 0, *value});
    return series;
}

std::vector<Series> RunPlotter::lines(const Measure& measure, Rest rest) const {
    std::vector<Series> all;
    all.reserve(shown_.size() + 1);
    for (const VariantId variant : shown_) all.push_back(line(variant, measure));
    if (rest == Rest::LeftOut || others_.empty()) return all;
    Series& others =
        all.emplace_back(line(others_.front(), [&](const RunView& view, const Sample& sample, VariantId) {
            std::optional<double> left;
            for (const VariantId variant : shown_)
                if (const auto part = measure(view, sample, variant))
                    left = std::max(left.value_or(1) - *part, 0.0);
            return left;
        }));
    others.name = nameOf(counted(static_cast<double>(others_.size()), "other"));
    others.colour.reset();
    return all;
}

Series RunPlotter::total(const std::string& name, const std::function<double(const Sample&)>& measure) const {
    Series series{nameOf(name), std::nullopt, lineStyle()};
    for (const auto& [x, sample] : samples_) {
        const double value = measure(*sample);
        series.points.push_back({x, value, 0, value});
    }
    return series;
}

Series RunPlotter::band(const std::vector<Point>& points, std::optional<std::size_t> colour) const {
    Series series{"", colour, Series::Style::Band, points, false};
    const auto now = static_cast<double>(view_.now.users());
    const std::optional<Point> last = pointAt(series, now);
    std::erase_if(series.points, [now](const Point& point) { return point.x >= now; });
    if (last) series.points.push_back(*last);
    for (Point& point : series.points) point.x = xOf(std::llround(point.x));
    return series;
}

std::vector<Chart::Mark> RunPlotter::eventMarks(Interval range) const {
    std::vector<Chart::Mark> marks;
    const auto hasRoomAt = [&](double x) {
        const bool crowded = marks.size() >= mostMarks && x - marks.back().x < range.width() / mostMarks;
        return x >= range.low && x <= range.high && !crowded;
    };
    if (!view_.scenario) {
        for (const ExperimentEvent& event : view_.changes)
            if (hasRoomAt(xOf(event.at))) marks.push_back({xOf(event.at), describe(event)});
        return marks;
    }
    const UserCount now = view_.now.users();
    for (const Event& event : view_.scenario->events) {
        if (event.at > now || (event.at == now && view_.finished)) break;
        const bool hidden = options_.hideTrueRates && revealsRates(event.change);
        if (const double x = xOf(event.at); hasRoomAt(x) && !hidden)
            marks.push_back({x, describe(event.change)});
    }
    return marks;
}

Chart RunPlotter::frame() const {
    const bool days = calendar_.has_value();
    const UserCount now = view_.now.users();
    const bool showsWholeRun = now == 0 && view_.scenario && view_.scenario->users < limits::users;
    const Interval whole{0, xOf(showsWholeRun ? view_.scenario->users : std::max(now, shortestAxis))};
    Chart chart{.x = {options_.timeZoom.value_or(whole), days ? Unit::Days : Unit::Count,
                      days ? "Days" : "Users", whole},
                .readout = days ? "After {} days" : "After {} users"};
    chart.marks = eventMarks(chart.x.range);
    if (const auto& stop = view_.stop) {
        const Chart::Mark mark{xOf(stop->users),
                               stop->namesWinner() ? view_.nameOf(stop->leader) + " wins" : "Time is up"};
        chart.marks.insert(std::ranges::upper_bound(chart.marks, mark.x, {}, &Chart::Mark::x), mark);
    }
    return chart;
}

} // namespace banditlab
