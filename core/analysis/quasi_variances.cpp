#include "core/analysis/quasi_variances.h"

#include <Eigen/LU>
#include <algorithm>
#include <numeric>
#include <span>

namespace banditlab {
namespace {

/// One effect is pinned, to fix the level that no difference depends on.
Eigen::MatrixXd covarianceOf(const Information& information, Eigen::Index pinned) {
    const Eigen::Index size = std::ssize(information);
    Eigen::MatrixXd matrix(size, size);
    for (Eigen::Index row = 0; row < size; ++row)
        matrix.row(row) = Eigen::RowVectorXd::Map(information[row].data(), size);
    matrix.diagonal().array() += faintLink;
    matrix(pinned, pinned) *= 2;
    return matrix.inverse();
}

std::vector<double> inverses(std::vector<double> values) {
    for (double& value : values) value = 1 / value;
    return values;
}

} // namespace

// The best measured effects are settled first, so that one late arrival does not blur the rest.
std::vector<double> quasiPrecisions(const Information& information, const std::vector<double>& most) {
    std::vector<Eigen::Index> order(most.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](Eigen::Index i) { return information[i][i]; });
    const Eigen::Index first = order[0];
    const Eigen::Index second = order[1];

    const Eigen::MatrixXd covariance = covarianceOf(information, first);
    const auto between = [&](Eigen::Index a, Eigen::Index b) {
        return covariance(a, a) + covariance(b, b) - 2 * covariance(a, b);
    };
    std::vector<double> variances = inverses(most);
    variances[first] *= std::max(1.0, between(first, second) / (variances[first] + variances[second]));
    for (std::size_t settled = 1; settled < order.size(); ++settled) {
        const Eigen::Index next = order[settled];
        for (const Eigen::Index earlier : std::span(order).first(settled))
            variances[next] = std::max(variances[next], between(next, earlier) - variances[earlier]);
    }
    return inverses(variances);
}

} // namespace banditlab
