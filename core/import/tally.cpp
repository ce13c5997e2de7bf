#include "core/import/tally.h"

namespace banditlab {
namespace {

bool atMost(Counts first, Counts second) {
    return first.conversions <= second.conversions && first.visitors <= second.visitors;
}

void addTo(Tally& tally, CellKey key, Counts counts, Tallies::Place place) {
    for (Sequence* sequence : {&tally.cells[key], &tally.series[{key.variant, Dataset::none, key.segment}]}) {
        Sequence row = Sequence::of(counts);
        if (place == Tallies::Place::First) {
            row.append(*sequence);
            *sequence = row;
        } else {
            sequence->append(row);
        }
    }
}

} // namespace

void Sequence::append(const Sequence& later) {
    if (rows == 0) {
        *this = later;
    } else if (later.rows > 0) {
        neverFalls = neverFalls && later.neverFalls && atMost(last, later.first);
        neverRises = neverRises && later.neverRises && atMost(later.first, last);
        sum = sum + later.sum;
        last = later.last;
        rows += later.rows;
    }
}

void Tallies::addVisitor(CellKey key, bool converted) {
    const auto count = [converted](Sequence& visitors) {
        visitors.sum = visitors.sum + Counts{static_cast<double>(converted), 1};
        ++visitors.rows;
        visitors.neverFalls = false; // single visitors are never running totals
        visitors.neverRises = false;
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
