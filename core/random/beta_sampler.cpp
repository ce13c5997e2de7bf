// A Beta draw is X / (X + Y) for two Gamma draws, so its odds are X / Y. Each Gamma is Marsaglia and Tsang's
// d (1 + w)^3, where d = shape - 1/3 and w = z / (3 sqrt d) for a normal z. One Box-Muller pair feeds both,
// and one uniform accepts or rejects the two together.
#include "core/random/beta_sampler.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/random/beta_sampler.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): it compiles this file for each target
#include <hwy/highway.h>

#include "core/random/vector_math_inl.h"

HWY_BEFORE_NAMESPACE();
namespace banditlab::HWY_NAMESPACE {
namespace {

// Above this in both shapes, a draw's spread is too few float steps wide.
constexpr float largeShape = 1e6F;

// Log odds beyond this, either way, are compressed, so that the odds fit in a double.
constexpr float largestPlainLogOdds = 400;

struct Proposal {
    Floats zx, zy;
    Floats slack; // one minus the uniform that decides
};

HWY_INLINE Proposal propose(Xoshiro& random) {
    const Floats radius = hn::Sqrt(all(-2) * log(positiveUniform(random.next())));
    const Floats angle = hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), random.next())) * all(0x1p-31F);
    // The angle covers half the circle; the sign of the third word picks which half.
    const Floats third = hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), random.next())) * all(0x1p-31F);
    return {radius * quarterSine(angle), hn::CopySignToAbs(hn::Abs(radius), third) * quarterCosine(angle),
            hn::Abs(third)};
}

// The squeeze test. For w > -1/2 a Gamma's chance of rejection is under 1.5 d w^4 = z^4 / (54 d). That settles
// nearly every draw with no logarithm.
HWY_INLINE Flags surelyAccepted(const Proposal& p, Floats dx, Floats dy) {
    const Floats x2 = p.zx * p.zx;
    const Floats y2 = p.zy * p.zy;
    const Flags near = hn::And(x2 < all(2.25F) * dx, y2 < all(2.25F) * dy); // |w| < 1/2
    return hn::And(near, x2 * x2 * dy + y2 * y2 * dx < all(54) * p.slack * (dx * dy));
}

// The log of the chance of acceptance. Its terms cancel for small w, where the series takes over.
HWY_INLINE Floats logAcceptance(Floats z, Floats d) {
    const Floats w = z / (all(3) * hn::Sqrt(d));
    const Floats square = w * w;
    const Floats direct = all(3) * log(all(1) + w) + w * polynomial(w, -3.0F, 1.5F, -1.0F);
    const Floats series =
        square * square *
        polynomial(w, -3.0F / 4, 3.0F / 5, -3.0F / 6, 3.0F / 7, -3.0F / 8, 3.0F / 9, -3.0F / 10);
    return hn::IfThenElse(w > all(-1), d * hn::IfThenElse(square < all(1.0F / 64), series, direct),
                          all(-1e30F));
}

/// One vector's worth of a group's generators.
class State {
public:
    HWY_INLINE State(BetaSampler::Generators* generators, std::size_t lane)
        : group_(generators[lane / laneGroup]),
          at_(hn::Lanes(FloatTag()) == laneGroup ? 0 : lane % laneGroup) {}

    HWY_INLINE Xoshiro random() const {
        const WordTag tag;
        return {hn::Load(tag, &group_.words[0][at_]), hn::Load(tag, &group_.words[1][at_]),
                hn::Load(tag, &group_.words[2][at_]), hn::Load(tag, &group_.words[3][at_])};
    }
    HWY_INLINE void keep(const Xoshiro& random) {
        const WordTag tag;
        hn::Store(random.s0, tag, &group_.words[0][at_]);
        hn::Store(random.s1, tag, &group_.words[1][at_]);
        hn::Store(random.s2, tag, &group_.words[2][at_]);
        hn::Store(random.s3, tag, &group_.words[3][at_]);
    }
    HWY_INLINE Proposal proposal() const {
        const FloatTag tag;
        return {hn::Load(tag, &group_.zx[at_]), hn::Load(tag, &group_.zy[at_]),
                hn::Load(tag, &group_.slack[at_])};
    }
    HWY_INLINE void keep(const Proposal& p) {
        const FloatTag tag;
        hn::Store(p.zx, tag, &group_.zx[at_]);
        hn::Store(p.zy, tag, &group_.zy[at_]);
        hn::Store(p.slack, tag, &group_.slack[at_]);
    }

private:
    BetaSampler::Generators& group_;
    std::size_t at_;
};

// Leaves an accepted proposal in the state. A lane that is done does not advance its generator, or its run
// would depend on its neighbours.
HWY_INLINE void retryUntilAccepted(State state, Floats dx, Floats dy) {
    Proposal kept = state.proposal();
    for (Flags pending = hn::Not(surelyAccepted(kept, dx, dy)); any(pending);) {
        const Floats threshold = logAcceptance(kept.zx, dx) + logAcceptance(kept.zy, dy);
        pending = hn::AndNot(log(all(1) - kept.slack) < threshold, pending);
        if (!any(pending)) return;
        Xoshiro random = state.random();
        Xoshiro ahead = random;
        const Proposal again = propose(ahead);
        random.follow(pending, ahead);
        kept = {hn::IfThenElse(pending, again.zx, kept.zx), hn::IfThenElse(pending, again.zy, kept.zy),
                hn::IfThenElse(pending, again.slack, kept.slack)};
        state.keep(random);
        state.keep(kept);
        pending = hn::AndNot(surelyAccepted(kept, dx, dy), pending);
    }
}

template <class Tag, class Values>
HWY_INLINE Values gammaRatio(Tag tag, Values zx, Values dx, Values zy, Values dy) {
    const Values rootX = hn::Sqrt(dx);
    const Values rootY = hn::Sqrt(dy);
    const Values x = hn::Set(tag, 3) * rootX + zx;
    const Values y = hn::Set(tag, 3) * rootY + zy;
    return (x * x) * (x * rootY) / ((y * y) * (y * rootX));
}

HWY_INLINE void overwriteWhere(Flags flags, std::size_t half, Doubles values, double* out) {
    const DoubleTag tag;
    const auto chosen = widen(hn::IfThenElseZero(flags, all(1)), half) > hn::Zero(tag);
    hn::Store(hn::IfThenElse(chosen, values, hn::Load(tag, out)), tag, out);
}

HWY_INLINE void refineLarge(Flags large, const Proposal& p, const double* alpha, const double* beta,
                            double* odds) {
    const DoubleTag tag;
    const Doubles third = hn::Set(tag, 1.0 / 3);
    for (std::size_t half = 0; half < halves; ++half) {
        const std::size_t at = half * hn::Lanes(tag);
        const Doubles precise = gammaRatio(tag, widen(p.zx, half), hn::Load(tag, alpha + at) - third,
                                           widen(p.zy, half), hn::Load(tag, beta + at) - third);
        overwriteWhere(large, half, precise, odds + at);
    }
}

// Below 1, Gamma(a) = Gamma(a + 1) U^(1/a). That can be e^-2000, so it is done on logarithms.
HWY_INLINE void shrinkSmall(State state, Floats a, Floats b, Floats boosted, double* odds) {
    const Flags small = hn::Min(a, b) < all(1);
    Xoshiro random = state.random();
    Xoshiro ahead = random;
    const Floats forX = hn::IfThenElseZero(a < all(1), log(positiveUniform(ahead.next())) / a);
    const Floats forY = hn::IfThenElseZero(b < all(1), log(positiveUniform(ahead.next())) / b);
    random.follow(small, ahead);
    state.keep(random);
    const Floats logOdds = log(boosted) + forX - forY;
    const Floats within = hn::Min(hn::Max(logOdds, all(-largestPlainLogOdds)), all(largestPlainLogOdds));
    const Floats compressed = within + (logOdds - within) * all(0.125F);
    // The odds may be out of a float's range, so their eighth root is taken, and squared three times in
    // doubles.
    const Floats eighthRoot = exp(compressed * all(0.125F));
    for (std::size_t half = 0; half < halves; ++half) {
        Doubles value = widen(eighthRoot, half);
        for (int squarings = 0; squarings < 3; ++squarings) value = value * value;
        overwriteWhere(small, half, value, odds + half * hn::Lanes(DoubleTag()));
    }
}

HWY_INLINE Floats storeOdds(const Proposal& p, Floats dx, Floats dy, double* odds) {
    const Floats ratio = gammaRatio(FloatTag(), p.zx, dx, p.zy, dy);
    for (std::size_t half = 0; half < halves; ++half)
        hn::Store(widen(ratio, half), DoubleTag(), odds + half * hn::Lanes(DoubleTag()));
    return ratio;
}

// Serves any shapes, and agrees with the quick way wherever that applies.
HWY_NOINLINE void drawCarefully(State state, const double* alpha, const double* beta, double* odds) {
    const Floats a = loadAsFloats(alpha);
    const Floats b = loadAsFloats(beta);
    // A shape below 1 is raised by 1 here, and shrinkSmall makes up for it.
    const Floats dx = a + hn::IfThenElse(a < all(1), all(2.0F / 3), all(-1.0F / 3));
    const Floats dy = b + hn::IfThenElse(b < all(1), all(2.0F / 3), all(-1.0F / 3));
    retryUntilAccepted(state, dx, dy);
    const Floats ratio = storeOdds(state.proposal(), dx, dy, odds);
    const Flags large = hn::Min(a, b) > all(largeShape);
    if (any(large)) refineLarge(large, state.proposal(), alpha, beta, odds);
    if (any(hn::Min(a, b) < all(1))) shrinkSmall(state, a, b, ratio, odds);
}

// Two short loops run faster than one long one: the processor overlaps more of their iterations.
void draw(BetaSampler::Generators* generators, const double* alpha, const double* beta, double* odds,
          std::size_t begin, std::size_t end) {
    const std::size_t width = hn::Lanes(FloatTag());
    for (std::size_t lane = begin; lane < end; lane += width) {
        const State state(generators, lane);
        const Floats a = loadAsFloats(alpha + lane);
        const Floats b = loadAsFloats(beta + lane);
        const Floats dx = a + all(-1.0F / 3);
        const Floats dy = b + all(-1.0F / 3);
        const Proposal p = state.proposal();
        const Flags usual = hn::And(hn::Min(a, b) >= all(1), hn::Min(a, b) <= all(largeShape));
        if (HWY_LIKELY(hn::AllTrue(FloatTag(), hn::And(usual, surelyAccepted(p, dx, dy)))))
            storeOdds(p, dx, dy, odds + lane);
        else
            drawCarefully(state, alpha + lane, beta + lane, odds + lane);
    }
    for (std::size_t lane = begin; lane < end; lane += width) {
        State state(generators, lane);
        Xoshiro random = state.random();
        state.keep(propose(random));
        state.keep(random);
    }
}

template <class Tag>
HWY_INLINE std::size_t findHighestFrom(Tag tag, std::size_t column, const double* odds,
                                       std::span<const std::uint32_t> rows, std::span<std::uint32_t> winners) {
    const hn::Rebind<std::int32_t, Tag> intTag;
    const hn::Rebind<std::uint32_t, Tag> wordTag;
    const std::size_t columns = winners.size();
    for (; column + hn::Lanes(tag) <= columns; column += hn::Lanes(tag)) {
        auto highest = hn::LoadU(tag, odds + rows[0] * columns + column);
        auto winner = hn::Set(tag, rows[0]);
        for (const std::uint32_t row : rows.subspan(1)) {
            const auto value = hn::LoadU(tag, odds + row * columns + column);
            winner = hn::IfThenElse(value > highest, hn::Set(tag, row), winner);
            highest = hn::Max(value, highest);
        }
        hn::StoreU(hn::BitCast(wordTag, hn::DemoteTo(intTag, winner)), wordTag, winners.data() + column);
    }
    return column;
}

void findHighest(const double* odds, std::span<const std::uint32_t> rows, std::span<std::uint32_t> winners) {
    const std::size_t done = findHighestFrom(DoubleTag(), 0, odds, rows, winners);
    findHighestFrom(hn::CappedTag<double, 1>(), done, odds, rows, winners);
}

BetaSampler::Kernels kernels() {
    return {draw, findHighest};
}

} // namespace
} // namespace banditlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace banditlab {

HWY_EXPORT(kernels);

BetaSampler::BetaSampler() : kernels_(HWY_DYNAMIC_DISPATCH(kernels)()) {}

void BetaSampler::addLane(Stream seed) {
    if (size_ % laneGroup == 0) {
        // An all-zero generator never moves, so the spare lanes get a seed too.
        for (auto& word : generators_.emplace_back().words) word.fill(0x9e3779b9);
        odds_.resize(size_ + laneGroup);
    }
    Generators& group = generators_.back();
    const std::size_t at = size_ % laneGroup;
    for (std::size_t i = 0; i < group.words.size(); ++i)
        group.words[i][at] = static_cast<std::uint32_t>(seed.bits(i));
    // A proposal that no shape accepts, so that the first draw makes its own.
    constexpr float neverAccepted = -1e6F;
    group.zx[at] = neverAccepted;
    group.zy[at] = neverAccepted;
    group.slack[at] = 0;
    ++size_;
}

} // namespace banditlab
#endif
