#pragma once

#include <array>
#include <cstddef>

namespace banditlab {

inline constexpr std::size_t panelNodes = 16;
/// One value for each node of a panel.
using NodeValues = std::array<double, panelNodes>;

/// Gauss-Legendre quadrature on [-1, 1], and the polynomial through a function's values at its nodes.
class PanelRule {
public:
    static const PanelRule& get();

    const NodeValues& nodes() const { return nodes_; } ///< ascending, and symmetric about 0
    const NodeValues& weights() const { return weights_; }

    double integral(const NodeValues& values) const;
    /// The polynomial's integral from each node up to 1.
    NodeValues integralsAbove(const NodeValues& values) const { return apply(above_, values); }
    /// The polynomial's Legendre coefficients.
    NodeValues fit(const NodeValues& values) const { return apply(fit_, values); }
    static double evaluate(const NodeValues& coefficients, double x);

private:
    using Matrix = std::array<NodeValues, panelNodes>; ///< one row for each input value

    PanelRule();
    static NodeValues apply(const Matrix& matrix, const NodeValues& values);

    NodeValues nodes_{};
    NodeValues weights_{};
    Matrix above_{};
    Matrix fit_{};
};

} // namespace banditlab
