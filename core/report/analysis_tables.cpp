#include "core/report/analysis_tables.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/charted_variants.h"
#include "core/report/glossary.h"
#include "core/report/metric_terms.h"
#include "core/view/value_text.h"

namespace banditlab {
namespace {

std::string liftText(const std::optional<Lift>& lift) {
    if (!lift) return "control";
    const auto& [median, interval] = *lift;
    const int decimals = interval.width() > 0.5 ? 0 : percentDecimals(interval.width() / 5);
    return fmt::format("{} ({} to {})", signedPercent(median, decimals), signedPercent(interval.low, decimals),
                       signedPercent(interval.high, decimals));
}

std::string pValueText(std::optional<double> pValue) {
    if (!pValue) return "–";
    return *pValue < 0.001 ? "<0.001" : grouped(*pValue, *pValue < 0.1 ? 3 : 2);
}

/// A variant that is not judged shows its totals and its own estimate, and no comparison.
std::vector<std::string> cellsOf(const VariantFigures& variant, bool controlIsSeen, Unit unit) {
    const double mean = meanOf(variant.posterior);
    const bool seen = variant.totals.users > 0;
    const bool compared = variant.amongJudged && (controlIsSeen || !variant.lift);
    const auto shownIf = [](bool shown, const std::string& text) { return shown ? text : "–"; };
    return {variant.name,
            grouped(variant.totals.users),
            plain(variant.totals.sum, 12),
            shownIf(seen, estimateText(mean, variant.interval, unit)),
            shownIf(seen, intervalText(variant.interval, unit)),
            shownIf(compared || !variant.lift, liftText(variant.lift)),
            shownIf(compared && variant.probBeatsControl, chance(variant.probBeatsControl.value_or(0))),
            shownIf(compared, pValueText(variant.pValue)),
            variant.amongJudged ? differenceText(variant.amongJudged->expectedLoss, mean, unit) : "–",
            variant.amongJudged ? chance(variant.amongJudged->probBest)
                                : shownIf(variant.eligibility != Eligibility::Judged, "too little data")};
}

} // namespace

Table analysisTable(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    std::vector<std::size_t> order = byChance(analysis);
    std::ranges::stable_partition(order, [&](std::size_t i) {
        return analysis.variants[i].amongJudged &&
               hasEnoughData(analysis.variants[i].evidence, analysis.metric);
    });
    if (order.size() <= mostChartedVariants) std::ranges::sort(order);
    const MetricTerms terms = termsOf(analysis.metric);
    Table table{{{"Variant"},
                 {"Visitors", glossary::visitors},
                 {terms.sumTitle, terms.sumHelp},
                 {(findings.pooled ? "Adjusted " : "Estimated ") + terms.noun,
                  terms.reworded(findings.pooled ? glossary::adjustedRate : glossary::estimate)},
                 {"95% interval", terms.reworded(glossary::interval)},
                 {"Lift (95% interval)", terms.reworded(glossary::lift)},
                 technicalColumn("Beats control", terms.reworded(glossary::probBeatsControl)),
                 technicalColumn("p-value", terms.reworded(glossary::pValue)),
                 technicalColumn("Expected loss", terms.lossHelp),
                 {"Chance to be best", terms.reworded(glossary::probBest)}},
                order.size()};
    table.row = [&analysis, order, unit = terms.unit,
                 shown = variantsThatMatter(analysis, mostChartedVariants)](std::size_t index) {
        const VariantFigures& variant = analysis.variants[order[index]];
        return Table::Row{cellsOf(variant, analysis.variants[analysis.control].totals.users > 0, unit),
                          colourOf(shown, order[index]),
                          variant.amongJudged ? std::optional(variant.amongJudged->probBest) : std::nullopt};
    };
    return table;
}

Table segmentTable(const Findings& findings, const Dataset& data) {
    const Analysis& analysis = findings.analysis;
    constexpr std::size_t mostColumns = 5;
    const std::vector<std::size_t> shown = variantsThatMatter(analysis, mostColumns);
    const MetricTerms terms = termsOf(analysis.metric);
    SegmentResult whole{"All segments", sumByVariant(data.cells, data.variants.size())};
    if (analysis.leaderHasData() && !analysis.tied) {
        whole.leader = analysis.leader;
        whole.probBest = analysis.variants[analysis.leader].judgedChance();
    }

    Table table{{{"Segment", terms.reworded(glossary::segment)}, {"Visitors"}}, findings.segments.size() + 1};
    for (const std::size_t i : shown) table.columns.push_back({analysis.variants[i].name});
    table.columns.insert(table.columns.end(),
                         {{"Leader"}, {"Chance to be best", terms.reworded(glossary::probBest)}});
    table.row = [&findings, shown, whole, unit = terms.unit](std::size_t index) {
        const SegmentResult& segment = index == 0 ? whole : findings.segments[index - 1];
        Table::Row row{{segment.name, grouped(sumOf(segment.totals).users)}};
        for (const std::size_t i : shown)
            row.cells.push_back(segment.totals[i].users > 0
                                    ? valueText(observedMean(segment.totals[i], findings.analysis.metric), unit)
                                    : "–");
        row.cells.push_back(segment.leader ? findings.analysis.variants[*segment.leader].name : "none yet");
        row.cells.push_back(segment.leader ? chance(segment.probBest) : "–");
        if (segment.leader) row.bar = segment.probBest;
        return row;
    };
    return table;
}

} // namespace banditlab
