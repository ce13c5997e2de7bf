#include "core/numeric/panel_rule.h"

#include <numeric>

#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/special_functions/legendre.hpp>

namespace banditlab {

const PanelRule& PanelRule::get() {
    static const PanelRule rule;
    return rule;
}

PanelRule::PanelRule() {
    using boost::math::legendre_p;
    using Gauss = boost::math::quadrature::gauss<double, panelNodes>;
    constexpr std::size_t half = panelNodes / 2;
    for (std::size_t i = 0; i < half; ++i) {
        nodes_[half + i] = Gauss::abscissa()[i];
        nodes_[half - 1 - i] = -Gauss::abscissa()[i];
        weights_[half + i] = weights_[half - 1 - i] = Gauss::weights()[i];
    }
    for (int degree = 0; degree < static_cast<int>(panelNodes); ++degree) {
        for (std::size_t in = 0; in < panelNodes; ++in)
            fit_[in][degree] = (degree + 0.5) * weights_[in] * legendre_p(degree, nodes_[in]);
        for (std::size_t out = 0; out < panelNodes; ++out) {
            const double x = nodes_[out];
            const double tail = (legendre_p(degree - 1, x) - legendre_p(degree + 1, x)) / (2 * degree + 1);
            for (std::size_t in = 0; in < panelNodes; ++in) above_[in][out] += fit_[in][degree] * tail;
        }
    }
}

double PanelRule::integral(const NodeValues& values) const {
    return std::transform_reduce(values.begin(), values.end(), weights_.begin(), 0.0);
}

NodeValues PanelRule::apply(const Matrix& matrix, const NodeValues& values) {
    NodeValues result{};
    for (std::size_t in = 0; in < panelNodes; ++in) {
#pragma omp simd
        for (std::size_t out = 0; out < panelNodes; ++out) result[out] += matrix[in][out] * values[in];
    }
    return result;
}

double PanelRule::evaluate(const NodeValues& coefficients, double x) {
    double previous = 1;
    double current = x;
    double sum = coefficients[0] + coefficients[1] * x;
    for (std::size_t degree = 2; degree < panelNodes; ++degree) {
        const double inverse = 1 / static_cast<double>(degree);
        const double next = (2 - inverse) * x * current - (1 - inverse) * previous;
        previous = current;
        current = next;
        sum += coefficients[degree] * current;
    }
    return sum;
}

} // namespace banditlab
