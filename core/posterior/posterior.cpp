#include "core/posterior/posterior.h"

#include <cmath>

#include "core/base/overloaded.h"
#include "core/posterior/densities.h"

namespace banditlab {

const char* familyOf(const Posterior& posterior) {
    return std::visit(
        Overloaded{[](Beta) { return "Beta"; }, [](Gamma) { return "Gamma"; }, [](Normal) { return "Normal"; }},
        posterior);
}

double meanOf(const Posterior& posterior) {
    return std::visit([](const auto& family) { return family.mean(); }, posterior);
}

std::optional<double> modeOf(const Posterior& posterior) {
    using Mode = std::optional<double>;
    return std::visit(Overloaded{[](Beta beta) -> Mode {
                                     if (beta.alpha < 1 || beta.beta < 1) return std::nullopt;
                                     return beta.weight() > 2 ? (beta.alpha - 1) / (beta.weight() - 2) : 0.5;
                                 },
                                 [](Gamma gamma) -> Mode {
                                     if (gamma.shape < 1) return std::nullopt;
                                     return (gamma.shape - 1) / gamma.rate;
                                 },
                                 [](Normal normal) -> Mode { return normal.centre; }},
                      posterior);
}

std::function<double(double)> densityOf(const Posterior& posterior) {
    return std::visit(
        [](const auto& family) -> std::function<double(double)> {
            return [density = densityFor(family, Goal::Highest)](double value) {
                const Scale scale = decltype(density)::scale;
                return std::exp(density.logAt(positionOf(value, scale))) / slopeAt(value, scale);
            };
        },
        posterior);
}

} // namespace banditlab
