#pragma once

#include "core/numeric/panel_rule.h"
#include "core/numeric/scale.h"
#include "core/posterior/goal.h"
#include "core/posterior/posterior.h"

namespace banditlab {

// All that the quadrature needs to know of each family of posteriors. A density is taken over a scale on which
// it is smooth, log-concave and has one peak, whatever its shape. Where lower is better the axis is reversed,
// so that the best value is always the one furthest along it.
//
// Each has the same members:
//   scale       the scale of its axis
//   logAt       the log density at a position
//   endsAbove   whether the mass below a position is negligible, given the log density there
//   upperEnd    a position above which the mass is negligible
//   precision   of two densities, the one with more needs the narrower panels everywhere
//   leftEdge    how far down a panel may reach from its right edge; `fineness` shrinks it
//   nodesOf     what the whole family shares at a panel's nodes, the values there included
//   logChanges  the log density at those nodes, less that at the panel's centre

/// Over the logit, rates within 1e-300 of 0 or 1 stay apart.
class BetaDensity {
public:
    static constexpr Scale scale = Scale::Logit;

    struct Nodes {
        NodeValues values;
        NodeValues offsets; ///< from the centre, towards the middle of the axis
        NodeValues bends;
        bool aboveHalf;
    };

    BetaDensity(Beta posterior, Goal goal);

    double logAt(double x) const { return logPeak_ - drop(x); }
    bool endsAbove(double x, double logDensity) const;
    double upperEnd() const;
    double precision() const { return shape_.weight(); }
    double leftEdge(double right, double fineness) const;
    Nodes nodesOf(double centre, double halfWidth) const;
    NodeValues logChanges(const Nodes& nodes) const;

private:
    double drop(double x) const;

    Goal goal_;
    Beta shape_; ///< mirrored, where lower is better
    double mode_;
    double logPeak_;
};

class GammaDensity {
public:
    static constexpr Scale scale = Scale::Log;

    struct Nodes {
        NodeValues values;
        NodeValues offsets; ///< of the value's logarithm, from that at the centre
        NodeValues growths; ///< of the value, relative to that at the centre
        double centre;
    };

    GammaDensity(Gamma posterior, Goal goal);

    double logAt(double x) const { return logPeak_ - drop(x); }
    bool endsAbove(double x, double logDensity) const;
    double upperEnd() const;
    double precision() const { return posterior_.rate; }
    double leftEdge(double right, double fineness) const;
    Nodes nodesOf(double centre, double halfWidth) const;
    NodeValues logChanges(const Nodes& nodes) const;

private:
    double drop(double x) const;

    double sign_;
    Gamma posterior_;
    double mode_;
    double logPeak_;
};

class NormalDensity {
public:
    static constexpr Scale scale = Scale::Linear;

    struct Nodes {
        NodeValues values;
        NodeValues offsets; ///< from the centre
        double centre;
    };

    NormalDensity(Normal posterior, Goal goal);

    double logAt(double x) const;
    bool endsAbove(double x, double logDensity) const;
    double upperEnd() const;
    double precision() const { return 1 / deviation_; }
    double leftEdge(double right, double fineness) const;
    Nodes nodesOf(double centre, double halfWidth) const;
    NodeValues logChanges(const Nodes& nodes) const;

private:
    double sign_;
    double mode_;
    double deviation_;
    double logPeak_;
};

inline BetaDensity densityFor(Beta posterior, Goal goal) {
    return {posterior, goal};
}

inline GammaDensity densityFor(Gamma posterior, Goal goal) {
    return {posterior, goal};
}

inline NormalDensity densityFor(Normal posterior, Goal goal) {
    return {posterior, goal};
}

} // namespace banditlab
