#include "core/service/breakdown.h"

#include "core/base/date_text.h"

namespace banditlab {
namespace {

constexpr std::string_view noSegment = "(none)";

} // namespace

Breakdown::Place Breakdown::placeOf(VariantId variant, journal::Time time, std::string_view segment) {
    if (const auto day = std::chrono::floor<std::chrono::days>(time); days_.empty() || day > days_.back()) {
        days_.push_back(day);
        today_.clear();
    }
    if (segment.empty()) segment = noSegment;
    if (segments_.size() >= mostSegments && !segmentNumbers_.contains(segment)) segment = "(other)";
    auto known = segmentNumbers_.find(segment);
    if (known == segmentNumbers_.end()) {
        known = segmentNumbers_.emplace(segment, segments_.size()).first;
        segments_.emplace_back(segment);
    }
    const auto [place, fresh] = today_.try_emplace({variant, known->second}, cells_.size());
    if (fresh) cells_.push_back({variant, static_cast<Dataset::Index>(days_.size() - 1), known->second});
    return place->second;
}

void Breakdown::count(Place place, bool converted) {
    cells_[place].totals += Totals::ofOneUser(converted ? 1 : 0);
}

Dataset Breakdown::dataset() const {
    Dataset data;
    const bool segmented = segments_.size() > 1 || !segmentNumbers_.contains(noSegment);
    if (segmented) data.segments = segments_;
    std::size_t days = 0;
    for (const Dataset::Cell& cell : cells_) {
        if (cell.totals.users == 0) continue;
        data.cells.push_back(
            {cell.variant, cell.period, segmented ? cell.segment : Dataset::none, cell.totals});
        days = cell.period + 1;
    }
    for (const std::chrono::sys_days day : std::span(days_).first(days)) {
        const double julianDay = julianDayOf1970 + static_cast<double>(day.time_since_epoch().count());
        data.periods.push_back({dayLabel(julianDay), julianDay});
    }
    return data;
}

} // namespace banditlab
