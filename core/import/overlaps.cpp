#include "core/import/overlaps.h"

#include <algorithm>
#include <numeric>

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

/// The files' numbers, with the one whose dates reach furthest last: it is the newest export.
std::vector<Index> oldestFirst(const Tally& tally, const std::vector<Index>& periods, std::size_t files) {
    std::vector<Index> reach(files);
    for (const auto& [key, rows] : tally.cells)
        if (!periods.empty() && key.day != Dataset::none && rows.sum.visitors > 0)
            reach[key.file] = std::max(reach[key.file], periods[key.day]);
    std::vector<Index> order(files);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Index file) { return reach[file]; });
    return order;
}

// With no dates, nothing tells a later export of the same users from an export of other users.
void noteUndatedTotals(const Tally& tally, ImportTotals& totals) {
    std::map<Index, Index> firstFile; // by variant
    const auto isInAnother = [&](const auto& cell) {
        return firstFile.try_emplace(cell.first.variant, cell.first.file).first->second != cell.first.file;
    };
    if (!tally.series.empty() && std::ranges::any_of(tally.cells, isInAnother))
        totals.notes.emplace_back(
            "Several tables have the same variants and no dates, and were added up. If one "
            "is a later export of the same test, use that one alone.");
}

} // namespace

void mergeFiles(Tally& tally, const std::vector<Index>& periods, const Dataset& data,
                const ImportOptions& options, ImportTotals& totals) {
    if (totals.files.size() < 2) return;
    const auto inPeriod = [&](CellKey key) {
        key.day = key.periodIn(periods);
        return key;
    };
    if (periods.empty()) noteUndatedTotals(tally, totals);

    const std::vector<Index> order = oldestFirst(tally, periods, totals.files.size());
    const auto titleOf = [&](Index place) { return totals.files[order[place]]; };
    std::map<CellKey, Sequence> inOrderOfFile;
    for (const auto& [key, rows] : tally.cells) {
        const auto place = static_cast<Index>(std::ranges::find(order, key.file) - order.begin());
        inOrderOfFile[{key.variant, key.day, key.segment, place}] = rows;
    }
    LastFiles last;
    for (const auto& [key, rows] : inOrderOfFile)
        if (inPeriod(key).day != Dataset::none && rows.sum.visitors > 0) last.note(inPeriod(key));

    tally.cells.clear();
    std::map<Index, double> replaced; // visitors, by file
    for (const auto& [key, rows] : inOrderOfFile) {
        const Index later = last.covering(inPeriod(key));
        const bool overlaps = later > key.file && rows.sum.visitors > 0;
        if (overlaps && !options.overlap)
            throw ImportQuestion(
                fmt::format("{} and {}", titleOf(key.file), titleOf(later)),
                fmt::format("both have \"{}\" on {}, which would be counted twice if one is a newer export.",
                            data.variants[key.variant], data.periods[periods[key.day]].label),
                "overlap", {{"latest", "keep the rows of " + titleOf(later)}, {"add", "add the files up"}});
        if (overlaps && options.overlap == ImportOptions::Overlap::Latest)
            replaced[key.file] += rows.sum.visitors;
        else
            tally.cells[{key.variant, key.day, key.segment}].append(rows);
    }
    for (const auto& [file, visitors] : replaced)
        totals.notes.push_back(
            fmt::format("Left out {} of {}: a newer export has the same variants on the same dates.",
                        counted(visitors, "visitor"), titleOf(file)));
}

} // namespace banditlab
