#pragma once

namespace banditlab {

double logGamma(double x);

/// The logarithm of the Beta function.
inline double logBeta(double a, double b) {
    return logGamma(a) + logGamma(b) - logGamma(a + b);
}

/// log Gamma(x) less Stirling's formula. Working with this small remainder avoids subtracting log Gammas of
/// 1e11, which would leave five digits.
double stirlingRemainder(double x);

} // namespace banditlab
