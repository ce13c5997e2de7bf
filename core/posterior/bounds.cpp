// For X ~ Beta(a, b) and Y ~ Beta(c, d), let h = B(a + c, b + d) / (B(a, b) B(c, d)). Moving one count from b
// to a and one from c to d lowers P(Y > X) by h (a + b + c + d - 1) / (a d). So P(Y > X) is a series of
// positive terms, and any part of it is a lower bound. Being best is no likelier than beating one rival.
#include "core/posterior/bounds.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

namespace banditlab {
namespace {

constexpr int mostTerms = 400;
constexpr double margin = 1e-8; // wider than the error of the integral that a proof stands in for

// At most h: Stirling's formula with its remainder bounded, and x log(x / e) <= x - e + (x - e)^2 / (2 min(x,
// e)).
double overlapAtLeast(Beta x, Beta y) {
    const double all = x.weight() + y.weight();
    const double gap =
        (x.alpha * y.beta - x.beta * y.alpha) / all; // how far each shape is from the pooled rate's
    const auto cost = [gap](double shape, double expected) {
        return gap * gap / (2 * std::min(shape, expected)) + 1 / (12 * shape);
    };
    const double drop = cost(x.alpha, x.alpha - gap) + cost(x.beta, x.beta + gap) +
                        cost(y.alpha, y.alpha + gap) + cost(y.beta, y.beta - gap);
    return std::exp(-drop) * std::sqrt(x.alpha * x.beta * y.alpha * y.beta * all /
                                       (2 * std::numbers::pi * (x.alpha + y.alpha) * (x.beta + y.beta) *
                                        x.weight() * y.weight()));
}

/// The series for P(Y > X) / h.
class Series {
public:
    Series(Beta x, Beta y) : x_(x), y_(y), term_((x.weight() + y.weight() - 1) / (x.alpha * y.beta)) {}

    /// Adds a term, if there is one.
    bool next() {
        if (x_.beta <= 1 || y_.alpha <= 1 || ++terms_ > mostTerms) return false;
        sum_ += term_;
        x_ = {x_.alpha + 1, x_.beta - 1};
        y_ = {y_.alpha - 1, y_.beta + 1};
        ratio_ = x_.beta * y_.alpha / (x_.alpha * y_.beta);
        term_ *= ratio_;
        return true;
    }
    double atLeast() const { return sum_; }
    /// The ratios only fall, so a geometric series covers the rest. With 50 terms to go, what remains where the
    /// series runs out is far inside the thousandth added here.
    double atMost() const {
        constexpr double termsToGo = 50;
        if (ratio_ >= 1 || std::min(x_.beta, y_.alpha) <= termsToGo) return HUGE_VAL;
        return sum_ + 1.001 * term_ / (1 - ratio_);
    }

    /// Adds terms until it is settled. True is certain.
    bool exceeds(double needed) {
        while (next() && atMost() > needed)
            if (sum_ > needed) return true;
        return false;
    }

private:
    Beta x_;
    Beta y_;
    double term_;
    double sum_ = 0;
    double ratio_ = 1;
    int terms_ = 0;
};

// The logits' difference is log-concave, so it is above its own mean at least 1 / e of the time; and
// digamma(x) lies between log(x - 1/2) and log(x).
bool meanLogitIsHigher(Beta y, Beta x) {
    return y.alpha > 0.5 && x.beta > 0.5 && (y.alpha - 0.5) * (x.beta - 0.5) >= x.alpha * y.beta;
}

bool surelyBeaten(Beta x, Beta y, double often) {
    if (often < 1 / std::numbers::e && meanLogitIsHigher(y, x)) return true;
    return Series(x, y).exceeds(often / overlapAtLeast(x, y));
}

// E[max(Y - X, 0)] = h (1 / (a + b) + 1 / (c + d)) + (mean Y - mean X) P(Y > X).
bool surelyLoses(Beta x, Beta y, double loss) {
    const double gap = y.mean() - x.mean();
    if (gap > loss) return true;
    const double needed = loss / overlapAtLeast(x, y) - 1 / x.weight() - 1 / y.weight();
    for (Series series(x, y); series.next();) {
        if (gap * (gap >= 0 ? series.atLeast() : series.atMost()) > needed) return true;
        if (gap < 0 && gap * series.atLeast() <= needed) return false;
    }
    return false;
}

// R = log(Y / X) has a log-concave density, so the tangent at 0 bounds the mass between 0 and the margin. At 0
// the density is h (a + b + c + d - 1) / (b + d - 1), and its logarithm's slope has a closed form too.
bool surelyBeatenBy(Beta x, Beta y, double lift, double often) {
    if (std::min(x.beta, y.beta) <= 2) return false;
    if ((y.alpha - 0.5) * (x.weight() - 0.5) >= (1 + lift) * x.alpha * y.weight())
        return true; // R's mean is above
    const double slope = y.alpha - (y.beta - 1) * (x.alpha + y.alpha) / (x.beta + y.beta - 2);
    const double width = slope == 0 ? std::log1p(lift) : std::expm1(slope * std::log1p(lift)) / slope;
    const double between = width * (x.weight() + y.weight() - 1) / (x.beta + y.beta - 1);
    return Series(x, y).exceeds(often / overlapAtLeast(x, y) + between);
}

/// Whether the proof holds for each variant against its most dangerous rival.
template <class Proof>
bool holdsForAll(std::span<const Beta> posteriors, Proof proof) {
    const Beta& top = *std::ranges::max_element(posteriors, {}, &Beta::mean);
    const Beta* rival = nullptr;
    double nearest = HUGE_VAL;
    for (const Beta& other : posteriors) {
        if (&other == &top) continue;
        const double distance = std::pow(top.mean() - other.mean(), 2) / (top.variance() + other.variance());
        if (distance >= nearest) continue;
        rival = &other;
        nearest = distance;
    }
    return rival != nullptr && proof(top, *rival) && std::ranges::all_of(posteriors, [&](const Beta& other) {
               return &other == &top || proof(other, top);
           });
}

} // namespace

bool surelyNoneReaches(std::span<const Beta> posteriors, double probBest) {
    return holdsForAll(posteriors, [&](Beta x, Beta y) { return surelyBeaten(x, y, 1 - probBest + margin); });
}

bool surelyMoreRemains(std::span<const Beta> posteriors, double valueRemaining) {
    constexpr double tail = 0.05 + 1e-5; // beyond the 95th percentile, and the error of the search for that
    return holdsForAll(posteriors, [&](Beta x, Beta y) { return surelyBeatenBy(x, y, valueRemaining, tail); });
}

bool surelyAllLoseMore(std::span<const Beta> posteriors, double expectedLoss) {
    return holdsForAll(posteriors, [&](Beta x, Beta y) { return surelyLoses(x, y, expectedLoss + margin); });
}

} // namespace banditlab
