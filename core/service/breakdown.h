#pragma once

#include <map>

#include "core/analysis/dataset.h"
#include "core/service/journal.h"

namespace banditlab {

/// A test's settled outcomes by variant, by the day (in UTC) on which their users arrived, and by segment.
class Breakdown {
public:
    using Place = std::uint32_t; ///< the number of a cell
    /// Later segments are counted together.
    static constexpr std::size_t mostSegments = 100;

    /// Time must not go back.
    Place placeOf(VariantId variant, journal::Time time, std::string_view segment);
    VariantId variantAt(Place place) const { return cells_[place].variant; }
    void count(Place place, bool converted);
    /// With no variants' names.
    Dataset dataset() const;

private:
    std::vector<Dataset::Cell> cells_;
    std::vector<std::chrono::sys_days> days_;
    std::vector<std::string> segments_;
    std::map<std::string, Dataset::Index, std::less<>> segmentNumbers_;
    std::map<std::pair<VariantId, Dataset::Index>, Place> today_;
};

} // namespace banditlab
