#include "core/import/counts_table.h"

#include <algorithm>

#include "core/base/date_text.h"
#include "core/import/labels.h"
#include "core/tables/cell_values.h"

namespace banditlab {

DataTable countsTable(const Dataset& data) {
    requireRate(data.metric, "exported as counts");
    using Value = DataTable::Value;
    const bool dated = !data.periods.empty();
    DataTable table;
    const auto add = [&](Value variant, Value date, Value segment, Value visitors, Value conversions) {
        DataTable::Line& line = table.lines.emplace_back(DataTable::Line{std::move(variant)});
        if (dated) line.push_back(std::move(date));
        if (!data.segments.empty()) line.push_back(std::move(segment));
        line.insert(line.end(), {std::move(visitors), std::move(conversions)});
    };
    // "Period" tells the importer that rising counts are not running totals, and ones not single visitors.
    const bool doubtful = dated || std::ranges::all_of(data.cells, [](const Dataset::Cell& cell) {
                              return cell.totals.sum <= 1;
                          });
    add("variant", "date", "segment", doubtful ? "period_visitors" : "visitors",
        doubtful ? "period_conversions" : "conversions");

    std::vector<std::vector<Dataset::Cell>> byVariant(data.variants.size());
    for (const Dataset::Cell& cell : data.cells) byVariant[cell.variant].push_back(cell);
    for (std::size_t variant = 0; variant < byVariant.size(); ++variant) {
        if (byVariant[variant].empty()) byVariant[variant].emplace_back();
        for (const auto& [unused, period, segment, totals] : byVariant[variant])
            add(markedAsName(data.variants[variant]),
                period == Dataset::none ? Value()
                                        : portableLabel(data.periods[period].label, data.periods[period].day),
                segment == Dataset::none ? Value() : markedAsName(data.segments[segment]), totals.users,
                totals.sum);
    }
    return table;
}

} // namespace banditlab
