#pragma once

#include <vector>

// Posteriors are independent, but effects that were fitted together are not. A quasi-variance (Firth and de
// Menezes) is one variance for each effect, such that the sum of any two stands for the variance of their
// difference.
namespace banditlab {

/// Keeps effects that were never compared a finite, vast distance apart.
inline constexpr double faintLink = 1e-6;

/// The Fisher information of two or more effects, by rows. Only their differences are known, so each row adds
/// up to 0.
using Information = std::vector<std::vector<double>>;

/// The inverses of quasi-variances that never understate a difference's variance. None exceeds its place in
/// `most`.
std::vector<double> quasiPrecisions(const Information& information, const std::vector<double>& most);

} // namespace banditlab
