#include "core/report/run_table.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/posterior/distribution.h"
#include "core/report/descriptions.h"
#include "core/report/glossary.h"
#include "core/view/value_text.h"

namespace banditlab {
namespace {

std::string rememberedText(const RunView& view, const VariantReading& variant) {
    const Counts counts = variant.remembered;
    if (view.now.reading.find(variant.id) == nullptr || counts.visitors < 0.5) return "–";
    return fmt::format("{} of {}", rateText(std::clamp(counts.rate(), 0.0, 1.0)), grouped(counts.visitors));
}

void addBelief(Table::Row& row, const RunView& view, const VariantReading& variant) {
    const VariantReading* live = view.now.reading.find(variant.id);
    row.muted = live == nullptr;
    if (row.muted) {
        row.cells.insert(row.cells.end(), {"–", "–", "–", "removed"});
        return;
    }
    const std::size_t index = live - view.now.reading.variants.data();
    const bool alone = view.now.reading.variants.size() == 1;
    row.bar = view.now.standings.probBest[index];
    row.cells.insert(
        row.cells.end(),
        {betaText(variant.posterior), intervalText(Distribution(variant.posterior).interval(), Unit::Rate),
         alone ? "0 pt"
               : differenceText(view.now.standings.expectedLoss[index], variant.posterior.mean(), Unit::Rate),
         alone ? percent(1) : chance(*row.bar)});
}

} // namespace

Table runTable(const std::shared_ptr<const RunView>& view) {
    const Feedback& feedback = view->feedback;
    const auto any = [&](UserCount VariantReading::* count) {
        return std::ranges::any_of(view->readings,
                                   [&](const VariantReading& variant) { return variant.*count > 0; });
    };
    const bool pending = feedback.delayMinutes + feedback.batchMinutes > 0 || any(&VariantReading::pending);
    const bool stuck = feedback.lostShare > 0 || any(&VariantReading::stuck);
    const bool twoRates = !std::holds_alternative<RememberAll>(view->experiment.memory) ||
                          std::ranges::any_of(view->members, [](const Member& member) {
                              return member.spec.evidence.visitors > 0;
                          });

    Table table{{{"Variant"}, {"Visitors", glossary::visitors}, {"Conversions", glossary::conversions}},
                view->readings.size()};
    if (pending) table.columns.push_back(technicalColumn("Pending", glossary::pending));
    if (stuck) table.columns.push_back(technicalColumn("Stuck", glossary::stuck));
    if (twoRates)
        table.columns.insert(table.columns.end(), {{"Lifetime rate", glossary::lifetimeRate},
                                                   {"Remembered", glossary::rememberedRate}});
    else
        table.columns.push_back({"Observed rate", glossary::observedRate});
    table.columns.insert(table.columns.end(), {technicalColumn("Belief", glossary::belief),
                                               {"95% interval", glossary::interval},
                                               technicalColumn("Expected loss", glossary::expectedLoss),
                                               {"Chance to be best", glossary::probBest}});
    table.focus = view->leader();
    table.row = [view, pending, stuck, twoRates](std::size_t id) {
        const VariantReading& variant = view->readings[id];
        Table::Row row{
            {view->nameOf(variant.id), grouped(variant.visitors()), grouped(variant.seen.conversions)}, id};
        if (pending) row.cells.push_back(grouped(static_cast<double>(variant.pending)));
        if (stuck) row.cells.push_back(grouped(static_cast<double>(variant.stuck)));
        row.cells.push_back(variant.seen.visitors > 0 ? rateText(variant.seen.rate()) : "–");
        if (twoRates) row.cells.push_back(rememberedText(*view, variant));
        addBelief(row, *view, variant);
        return row;
    };
    return table;
}

} // namespace banditlab
