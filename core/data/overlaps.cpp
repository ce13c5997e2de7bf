#include "core/data/overlaps.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"

namespace banditlab {
namespace {

using Index = Dataset::Index;

/// The last file that has visitors for each variant, period and segment.
class LastFiles {
public:
    void note(const CellKey& key) {
        for (const Index segment : {key.segment, anySegment}) {
            Index& last = files_[{key.variant, key.day, segment}];
            last = std::max(last, key.file);
        }
    }

    /// A row with no segment covers them all.
    Index covering(const CellKey& key) const {
        const auto lastIn = [&](Index segment) {
            const auto found = files_.find({key.variant, key.day, segment});
            return found == files_.end() ? 0 : found->second;
        };
        return key.segment == Dataset::none ? lastIn(anySegment)
                                            : std::max(lastIn(key.segment), lastIn(Dataset::none));
    }

private:
    static constexpr Index anySegment = Dataset::none - 1;

    std::map<CellKey, Index> files_;
};

} // namespace

void mergeFiles(Tally& tally, const std::vector<Index>& periods, const Dataset& data,
                const ImportOptions& options, Harvest& harvest) {
    if (harvest.files.size() < 2) return;
    const auto inPeriod = [&](CellKey key) {
        key.day = periods.empty() || key.day == Dataset::none ? Dataset::none : periods[key.day];
        return key;
    };
    LastFiles last;
    for (const auto& [key, rows] : tally.cells)
        if (inPeriod(key).day != Dataset::none && rows.sum.visitors > 0) last.note(inPeriod(key));

    const std::map<CellKey, Sequence> inOrderOfFile(tally.cells.begin(), tally.cells.end());
    tally.cells.clear();
    std::map<Index, double> replaced; // visitors, by file
    for (const auto& [key, rows] : inOrderOfFile) {
        const Index later = last.covering(inPeriod(key));
        const bool overlaps = later > key.file && rows.sum.visitors > 0;
        if (overlaps && !options.overlap)
            throw ImportQuestion(
                fmt::format("{} and {}", harvest.files[key.file], harvest.files[later]),
                fmt::format("both have \"{}\" on {}, which would be counted twice if one is a newer export.",
                            data.variants[key.variant], data.periods[periods[key.day]].label),
                "overlap",
                {{"latest", "keep the rows of " + harvest.files[later]}, {"add", "add the files up"}});
        if (overlaps && options.overlap == ImportOptions::Overlap::Latest)
            replaced[key.file] += rows.sum.visitors;
        else
            tally.cells[{key.variant, key.day, key.segment}].append(rows);
    }
    for (const auto& [file, visitors] : replaced)
        harvest.notes.push_back(
            fmt::format("Left out {} of {}: a later file has the same variants on the same dates.",
                        counted(visitors, "visitor"), harvest.files[file]));
}

} // namespace banditlab
