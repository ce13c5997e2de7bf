#pragma once

#include <array>
#include <vector>

#include "core/bandit/outcome.h"
#include "core/posterior/beta.h"
#include "core/random/lanes.h"

namespace banditlab {

/// What a block of runs remembers, and the posteriors that follow, laid out for the sampler.
/// Each variant of each run has a cell; a variant's cells lie side by side.
class Evidence {
public:
    explicit Evidence(std::size_t runs) : runs_(runs) {}

    std::size_t runs() const { return runs_; }
    std::size_t cells() const { return openings_.size() * runs_; }
    std::size_t cell(VariantId variant, std::size_t run) const { return variant * runs_ + run; }
    std::size_t cell(Outcome outcome) const { return cell(outcome.variant(), outcome.run()); }

    /// The opening evidence counts only once an Opening outcome is added.
    void addVariant(Counts opening);
    Counts opening(VariantId variant) const { return openings_[variant]; }
    void setPrior(std::size_t cell, Beta prior);

    /// A weight of -1 takes the outcome out again.
    void add(Outcome outcome, double weight = 1) {
        if (outcome.kind() == Outcome::Opening) [[unlikely]] {
            const Counts counts = opening(outcome.variant());
            add(cell(outcome), {weight * counts.conversions, weight * counts.visitors});
        } else {
            Side& side = sides_[outcome.kind()];
            side.set(cell(outcome), side.kept[cell(outcome)] + weight);
        }
    }
    void add(std::size_t cell, Counts counts);

    void scale(std::size_t cell, double factor) {
        constexpr double tiny = 0x1p-200; // rounds away what would become a slow subnormal number
        for (Side& side : sides_) side.set(cell, (side.kept[cell] * factor + tiny) - tiny);
    }
    void clear();

    Counts remembered(std::size_t cell) const {
        const double conversions = sides_[Outcome::Conversion].kept[cell];
        return {conversions, conversions + sides_[Outcome::Failure].kept[cell]};
    }
    Beta posterior(std::size_t cell) const { return {alphas()[cell], betas()[cell]}; }
    const Lanes<double>& alphas() const { return sides_[Outcome::Conversion].shape; }
    const Lanes<double>& betas() const { return sides_[Outcome::Failure].shape; }

private:
    struct Side {
        std::vector<double> prior;
        std::vector<double> kept;
        Lanes<double> shape;

        void set(std::size_t cell, double amount) {
            kept[cell] = amount;
            shape[cell] = prior[cell] + amount;
        }
    };

    std::size_t runs_;
    std::vector<Counts> openings_;
    std::array<Side, 2> sides_; ///< failures, then conversions
};

} // namespace banditlab
