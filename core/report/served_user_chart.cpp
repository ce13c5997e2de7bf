#include "core/report/served_user_chart.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/charted_variants.h"
#include "core/report/descriptions.h"
#include "core/report/posterior_chart.h"
#include "core/report/run_charts.h"
#include "core/view/sentences.h"
#include "core/view/value_text.h"

namespace banditlab {
namespace {

// When each act ends.
constexpr double drawn = 0.3;
constexpr double chosen = 0.5;
constexpr double observed = 0.7;

double progressOf(double phase, double from, double to) {
    return std::clamp((phase - from) / (to - from), 0.0, 1.0);
}

std::string storyOf(const RunView& view, double phase) {
    const auto& [before, draws, outcome] = *view.lastServed;
    const std::string user = fmt::format("User {}:", grouped(static_cast<double>(before.users + 1)));
    if (phase < drawn && !draws.empty()) return user + " one draw from each curve…";

    const VariantReading* shown = before.find(outcome.variant());
    const std::size_t place = shown - before.variants.data();
    const std::string name = mention(view.nameOf(outcome.variant()));
    std::string choice = !draws.empty() && draws[place] == std::ranges::max(draws)
                             ? fmt::format("{} {} drew highest ({}).", user, name, rateText(draws[place]))
                             : fmt::format("{} the policy shows {}.", user, name);
    if (phase < chosen) return choice;
    if (view.readings[outcome.variant()].seen.visitors == shown->seen.visitors)
        return choice + " No outcome yet.";
    return choice + (outcome.kind() == Outcome::Conversion ? " Converted!" : " No conversion.");
}

} // namespace

Chart servedUserChart(const RunView& view, double phase, bool hideTrueRates) {
    const auto& [before, draws, outcome] = *view.lastServed;
    const double moved = progressOf(phase, observed, 1);
    std::vector<std::size_t> places;
    std::vector<PosteriorCurve> curves;
    std::vector<Chart::Pin> pins;
    for (std::size_t place = 0; place < before.variants.size(); ++place) {
        const VariantId id = before.variants[place].id;
        const Beta from = before.variants[place].posterior;
        if (curves.size() >= mostChartedVariants && id != outcome.variant()) continue;
        const Beta to = view.readings[id].posterior;
        places.push_back(place);
        curves.push_back({view.nameOf(id), id,
                          Beta{std::lerp(from.alpha, to.alpha, moved), std::lerp(from.beta, to.beta, moved)}});
        if (const VariantReading* live = view.now.reading.find(id); live != nullptr && !hideTrueRates)
            pins.push_back({view.now.trueRates[live - view.now.reading.variants.data()], id});
    }

    Chart chart = posteriorChart(Metric(), curves, pins, std::nullopt);
    chart.story = storyOf(view, phase);
    chart.y.range.high *= 1.12; // room for the story above the peaks
    const double fallen = progressOf(phase, drawn / 3, drawn);
    for (std::size_t i = 0; i < places.size() && !draws.empty(); ++i) {
        const double x = draws[places[i]];
        const double height = std::min(pointAt(chart.series[i], x).value_or(Point()).y, chart.y.range.high);
        chart.draws.push_back({x, height * (1 - fallen * fallen), height, *curves[i].colour,
                               phase >= drawn && curves[i].colour == outcome.variant()});
        chart.x.range = {std::min(chart.x.range.low, x), std::max(chart.x.range.high, x)};
    }
    return runCharts[static_cast<std::size_t>(RunChart::Posteriors)].named(std::move(chart));
}

} // namespace banditlab
