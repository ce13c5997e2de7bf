#include "core/posterior/densities.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/numeric/log_gamma.h"

namespace banditlab {
namespace {

constexpr double twoPi = 2 * std::numbers::pi;
constexpr double negligibleDrop = 30;      // the mass beyond this fall in the log density is under 1e-13
constexpr double deviationsPerPanel = 4.5; // as much of a bell curve as one panel's nodes integrate well

// Panels in a tail, as a share of their distance from where the density bends.
constexpr double towardsBend = 0.6; // they must stop short of it
constexpr double awayFromBend = 1.5;

/// Far from its bend a density is a plain exponential, so panels may grow with their distance.
double widthInTail(double distanceFromBend, double share) {
    constexpr double widthAtBend = 2.5;
    constexpr double widest = 800; // e to the half of this is still a double
    return std::clamp(distanceFromBend * share, widthAtBend, widest);
}

/// Where the drop from the peak is about negligible, by Newton's method. The drop is convex, so every step
/// lands on the safe side.
template <class Drop, class Slope>
double endOfMass(double x, Drop drop, Slope slope) {
    constexpr double closeEnough = 4;
    for (;;) {
        const double excess = drop(x) - negligibleDrop;
        x -= excess / slope(x);
        if (!(std::abs(excess) > closeEnough)) return x;
    }
}

NodeValues offsetsOfNodes(double halfWidth) {
    NodeValues offsets = PanelRule::get().nodes();
    for (double& offset : offsets) offset *= halfWidth;
    return offsets;
}

} // namespace

BetaDensity::BetaDensity(Beta posterior, Goal goal)
    : goal_(goal),
      shape_(goal == Goal::Highest ? posterior : posterior.mirrored()),
      mode_(std::log(shape_.alpha / shape_.beta)),
      logPeak_(0.5 * std::log(shape_.alpha * shape_.beta / (twoPi * shape_.weight())) +
               stirlingRemainder(shape_.weight()) - stirlingRemainder(shape_.alpha) -
               stirlingRemainder(shape_.beta)) {}

double BetaDensity::drop(double x) const {
    constexpr double largestExponent = 500; // well short of where exp overflows
    // Measured from the smaller shape's side, where the two terms cancel least.
    const double smaller = std::min(shape_.alpha, shape_.beta);
    const double share = smaller / shape_.weight();
    const double offset = shape_.alpha <= shape_.beta ? x - mode_ : mode_ - x;
    const double bend =
        offset < largestExponent ? std::log1p(share * std::expm1(offset)) : offset + std::log(share);
    return shape_.weight() * bend - smaller * offset;
}

bool BetaDensity::endsAbove(double x, double logDensity) const {
    return x < mode_ && logDensity < logPeak_ - negligibleDrop;
}

double BetaDensity::upperEnd() const {
    const auto slope = [this](double x) {
        const double rate = logistic(x);
        const double complement = x > 0 ? logistic(-x) : 1 - rate;
        return shape_.beta * rate - shape_.alpha * complement;
    };
    return endOfMass(
        mode_ + std::sqrt(2 * negligibleDrop * (1 / shape_.alpha + 1 / shape_.beta)),
        [this](double x) { return drop(x); }, slope);
}

double BetaDensity::leftEdge(double right, double fineness) const {
    // It bends where weight x rate is near 1 or above.
    const double beyondBend = std::abs(right) - std::log1p(shape_.weight());
    const double smooth = right - fineness * widthInTail(beyondBend, right > 0 ? towardsBend : awayFromBend);
    // Over the angle asin(sqrt(rate)), the deviation is 1 / (2 sqrt(weight)) wherever the posterior lies.
    const double step = fineness * deviationsPerPanel / (2 * std::sqrt(shape_.weight()));
    const double angle = std::atan(std::exp(right / 2)) - step;
    return angle > 0 ? std::max(smooth, 2 * std::log(std::tan(angle))) : smooth;
}

// All is taken from the side where the rate is small, which keeps ten digits at ten billion visitors.
BetaDensity::Nodes BetaDensity::nodesOf(double centre, double halfWidth) const {
    Nodes nodes{.aboveHalf = centre > 0};
    nodes.offsets = offsetsOfNodes(nodes.aboveHalf ? -halfWidth : halfWidth);
    // The nodes lie in pairs about the centre, so one exponential serves two.
    NodeValues growths;
    for (std::size_t i = 0; i < panelNodes / 2; ++i) {
        const std::size_t rising = nodes.aboveHalf ? i : panelNodes - 1 - i;
        growths[rising] = std::expm1(nodes.offsets[rising]);
        growths[panelNodes - 1 - rising] = -growths[rising] / (1 + growths[rising]);
    }
    const double small = logistic(-std::abs(centre));
    const bool rateIsSmall = nodes.aboveHalf == (goal_ == Goal::Lowest);
    for (std::size_t i = 0; i < panelNodes; ++i) {
        nodes.bends[i] = std::log1p(small * growths[i]);
        const double shrink = 1 / (1 + small * growths[i]);
        nodes.values[i] = rateIsSmall ? small * (1 + growths[i]) * shrink : (1 - small) * shrink;
    }
    return nodes;
}

NodeValues BetaDensity::logChanges(const Nodes& nodes) const {
    const double slope = nodes.aboveHalf ? shape_.beta : shape_.alpha;
    NodeValues changes;
    for (std::size_t i = 0; i < panelNodes; ++i)
        changes[i] = slope * nodes.offsets[i] - shape_.weight() * nodes.bends[i];
    return changes;
}

GammaDensity::GammaDensity(Gamma posterior, Goal goal)
    : sign_(signOf(goal)),
      posterior_(posterior),
      mode_(sign_ * std::log(posterior.mean())),
      logPeak_(0.5 * std::log(posterior.shape / twoPi) - stirlingRemainder(posterior.shape)) {}

double GammaDensity::drop(double x) const {
    const double offset = sign_ * (x - mode_);
    return posterior_.shape * (std::expm1(offset) - offset);
}

bool GammaDensity::endsAbove(double x, double logDensity) const {
    return x < mode_ && logDensity < logPeak_ - negligibleDrop;
}

double GammaDensity::upperEnd() const {
    return endOfMass(
        mode_ + std::sqrt(2 * negligibleDrop / posterior_.shape), [this](double x) { return drop(x); },
        [this](double x) { return sign_ * posterior_.shape * std::expm1(sign_ * (x - mode_)); });
}

double GammaDensity::leftEdge(double right, double fineness) const {
    // The logarithm of the value in units of 1 / rate. The density bends where that is near 0 or above.
    const double logRate = std::log(posterior_.rate);
    const double logValue = sign_ * right + logRate;
    const double smooth = right - fineness * widthInTail(-logValue, sign_ > 0 ? awayFromBend : towardsBend);
    // Over the square root of that value, the deviation is 1 / 2 wherever the posterior lies.
    const double root = std::exp(logValue / 2) - sign_ * fineness * deviationsPerPanel / 2;
    return root > 0 ? std::max(smooth, sign_ * (2 * std::log(root) - logRate)) : smooth;
}

GammaDensity::Nodes GammaDensity::nodesOf(double centre, double halfWidth) const {
    Nodes nodes{.offsets = offsetsOfNodes(sign_ * halfWidth), .centre = centre};
    for (std::size_t i = 0; i < panelNodes; ++i) {
        nodes.growths[i] = std::expm1(nodes.offsets[i]);
        nodes.values[i] = std::exp(sign_ * centre + nodes.offsets[i]);
    }
    return nodes;
}

NodeValues GammaDensity::logChanges(const Nodes& nodes) const {
    const double centreOverMean = std::exp(sign_ * (nodes.centre - mode_));
    NodeValues changes;
    for (std::size_t i = 0; i < panelNodes; ++i)
        changes[i] = posterior_.shape * (nodes.offsets[i] - centreOverMean * nodes.growths[i]);
    return changes;
}

NormalDensity::NormalDensity(Normal posterior, Goal goal)
    : sign_(signOf(goal)),
      mode_(sign_ * posterior.centre),
      deviation_(posterior.deviation),
      logPeak_(-std::log(deviation_ * std::sqrt(twoPi))) {}

double NormalDensity::logAt(double x) const {
    const double z = (x - mode_) / deviation_;
    return logPeak_ - z * z / 2;
}

bool NormalDensity::endsAbove(double x, double logDensity) const {
    return x < mode_ && logDensity < logPeak_ - negligibleDrop;
}

double NormalDensity::upperEnd() const {
    return mode_ + deviation_ * std::sqrt(2 * negligibleDrop);
}

double NormalDensity::leftEdge(double right, double fineness) const {
    return right - fineness * deviationsPerPanel * deviation_;
}

NormalDensity::Nodes NormalDensity::nodesOf(double centre, double halfWidth) const {
    Nodes nodes{.offsets = offsetsOfNodes(halfWidth), .centre = centre};
    for (std::size_t i = 0; i < panelNodes; ++i) nodes.values[i] = sign_ * (centre + nodes.offsets[i]);
    return nodes;
}

NodeValues NormalDensity::logChanges(const Nodes& nodes) const {
    const double z = (nodes.centre - mode_) / deviation_;
    NodeValues changes;
    for (std::size_t i = 0; i < panelNodes; ++i) {
        const double step = nodes.offsets[i] / deviation_;
        changes[i] = -step * (z + step / 2);
    }
    return changes;
}

} // namespace banditlab
