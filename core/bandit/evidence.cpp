#include "core/bandit/evidence.h"

namespace banditlab {

void Evidence::addVariant(Counts opening) {
    openings_.push_back(opening);
    for (Side& side : sides_) {
        side.prior.resize(cells());
        side.kept.resize(cells());
        side.shape.resize(paddedLanes(cells()), spareShape);
    }
}

void Evidence::setPrior(std::size_t cell, Beta prior) {
    sides_[Outcome::Conversion].prior[cell] = prior.alpha;
    sides_[Outcome::Failure].prior[cell] = prior.beta;
    for (Side& side : sides_) side.set(cell, side.kept[cell]);
}

void Evidence::add(std::size_t cell, Counts counts) {
    const auto grow = [cell](Side& side, double amount) { side.set(cell, side.kept[cell] + amount); };
    grow(sides_[Outcome::Conversion], counts.conversions);
    grow(sides_[Outcome::Failure], counts.failures());
}

void Evidence::clear() {
    for (Side& side : sides_)
        for (std::size_t cell = 0; cell < cells(); ++cell) side.set(cell, 0);
}

} // namespace banditlab
