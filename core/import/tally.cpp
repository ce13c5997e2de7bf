#include "core/import/tally.h"

#include "core/import/labels.h"
#include "core/tables/cell_values.h"

namespace banditlab {
namespace {

bool atMost(Counts first, Counts second) {
    return first.conversions <= second.conversions && first.visitors <= second.visitors;
}

void addTo(Tally& tally, CellKey key, Counts counts, Tallies::Place place) {
    for (Sequence* sequence : {&tally.cells[key], &tally.series[{key.variant, Dataset::none, key.segment}]}) {
        Sequence row = Sequence::of(counts);
        if (place == Tallies::Place::First) std::swap(row, *sequence);
        sequence->append(row);
    }
}

} // namespace

void Names::add(std::string_view text) {
    std::string name = withoutMark(cleanName(text));
    if (!numbers_.contains(name)) {
        numbers_[spellings_.emplace_back(name)] = static_cast<Dataset::Index>(names_.size());
        names_.push_back(name);
    }
    const Dataset::Index number = numbers_.at(name);
    if (name != text) numbers_[spellings_.emplace_back(text)] = number;
}

void Sequence::append(const Sequence& later) {
    if (rows == 0)
        *this = later;
    else if (later.rows > 0)
        *this = {sum + later.sum,
                 first,
                 later.last,
                 rows + later.rows,
                 neverFalls && later.neverFalls && atMost(last, later.first),
                 neverRises && later.neverRises && atMost(later.first, last)};
}

void Tallies::addVisitor(CellKey key, bool converted) {
    const auto count = [converted](Sequence& visitors) {
        visitors.sum = visitors.sum + Counts{static_cast<double>(converted), 1};
        ++visitors.rows;
        visitors.neverFalls = visitors.neverRises = false;
    };
    auto*& cell = recent_[CellKey::Hash()(key) % recent_.size()];
    if (cell == nullptr || cell->first != key) cell = &*point_.cells.try_emplace(key).first;
    count(cell->second);
    if (comma_) count(comma_->cells[key]);
}

void Tallies::add(CellKey key, const RowCounts& counts, Place place) {
    if (!comma_ && counts.point != counts.comma) comma_ = point_;
    addTo(point_, key, counts.point, place);
    if (comma_) addTo(*comma_, key, counts.comma, place);
}

} // namespace banditlab
