// Random bits and elementary functions on vectors. Highway includes this file once for each instruction set.
// Nothing here fuses a multiply with an add, so all of them give the same bits; Highway's own functions do.
#if defined(BANDITLAB_VECTOR_MATH) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDITLAB_VECTOR_MATH
#undef BANDITLAB_VECTOR_MATH
#else
#define BANDITLAB_VECTOR_MATH
#endif

#include <numbers>

#include <hwy/highway.h>

#include "core/random/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace banditlab::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, laneGroup>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using IntTag = hn::RebindToSigned<FloatTag>;
using DoubleTag = hn::CappedTag<double, laneGroup / 2>;
using NarrowTag = hn::Rebind<float, DoubleTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;
using Doubles = hn::Vec<DoubleTag>;
using Flags = hn::Mask<FloatTag>;

HWY_INLINE Floats all(float value) {
    return hn::Set(FloatTag(), value);
}

HWY_INLINE bool any(Flags flags) {
    return !hn::AllFalse(FloatTag(), flags);
}

// One vector of floats covers two of doubles, except where a vector is a single number.
#if HWY_TARGET == HWY_SCALAR
inline constexpr std::size_t halves = 1;
HWY_INLINE Floats loadAsFloats(const double* from) {
    return hn::DemoteTo(NarrowTag(), hn::Load(DoubleTag(), from));
}
HWY_INLINE Doubles widen(Floats values, std::size_t /*half*/) {
    return hn::PromoteTo(DoubleTag(), values);
}
#else
inline constexpr std::size_t halves = 2;
HWY_INLINE Floats loadAsFloats(const double* from) {
    return hn::Combine(FloatTag(),
                       hn::DemoteTo(NarrowTag(), hn::Load(DoubleTag(), from + hn::Lanes(DoubleTag()))),
                       hn::DemoteTo(NarrowTag(), hn::Load(DoubleTag(), from)));
}
HWY_INLINE Doubles widen(Floats values, std::size_t half) {
    return hn::PromoteTo(DoubleTag(),
                         half == 0 ? hn::LowerHalf(NarrowTag(), values) : hn::UpperHalf(NarrowTag(), values));
}
#endif

/// c0 + c1 x + c2 x^2 + ...
template <class... Rest>
HWY_INLINE Floats polynomial(Floats x, float first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0)
        return all(first);
    else
        return all(first) + x * polynomial(x, rest...);
}

// The coefficients below interpolate at Chebyshev points, and are good to the last bit or two of a float.

HWY_INLINE Floats log(Floats x) {
    // x = m 2^e, with m between the square roots of 1/2 and 2.
    const auto rootHalf = hn::BitCast(IntTag(), all(std::numbers::sqrt2_v<float> / 2));
    const auto shifted = hn::BitCast(IntTag(), x) - rootHalf;
    const Floats exponent = hn::ConvertTo(FloatTag(), hn::ShiftRight<23>(shifted));
    const Floats f = hn::BitCast(FloatTag(), (shifted & hn::Set(IntTag(), 0x7fffff)) + rootHalf) - all(1);
    const Floats square = f * f;
    const Floats even =
        polynomial(square, 0.999999974F, 0.333341933F, 0.199559334F, 0.149774013F, 0.0853331305F);
    const Floats odd = polynomial(square, -0.499999964F, -0.250013522F, -0.165779929F, -0.142692582F);
    return exponent * all(std::numbers::ln2_v<float>) + (f * even + square * odd);
}

/// For |x| < 87.
HWY_INLINE Floats exp(Floats x) {
    const Floats power = x * all(std::numbers::log2e_v<float>);
    const auto whole = hn::NearestInt(power);
    const Floats rest =
        polynomial(power - hn::ConvertTo(FloatTag(), whole), 1.0F, std::numbers::ln2_v<float>, 0.240226509F,
                   0.0555032723F, 0.00961805668F, 0.00134004282F, 0.000154614447F);
    return hn::BitCast(FloatTag(), hn::BitCast(IntTag(), rest) + hn::ShiftLeft<23>(whole));
}

/// The sine and cosine of x pi / 2, for |x| <= 1.
HWY_INLINE Floats quarterSine(Floats x) {
    return x * polynomial(x * x, 1.57079632F, -0.64596376F, 0.0796899183F, -0.00467414384F, 0.000151671704F);
}
HWY_INLINE Floats quarterCosine(Floats x) {
    return polynomial(x * x, 0.999999953F, -1.2336982F, 0.253650674F, -0.0208105152F, 0.000858134467F);
}

/// Above 0 and at most 1, in steps as fine as 2^-31 near 0.
HWY_INLINE Floats positiveUniform(Words bits) {
    return (hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), hn::ShiftRight<1>(bits))) + all(0.5F)) *
           all(0x1p-31F);
}

/// Blackman and Vigna's xoshiro128+, one generator in each lane.
struct Xoshiro {
    Words s0, s1, s2, s3;

    HWY_INLINE Words next() {
        const Words result = s0 + s3;
        const Words carried = hn::ShiftLeft<9>(s1);
        s2 = s2 ^ s0;
        s3 = s3 ^ s1;
        s1 = s1 ^ s2;
        s0 = s0 ^ s3;
        s2 = s2 ^ carried;
        s3 = hn::RotateRight<21>(s3);
        return result;
    }

    /// Catches up with `ahead` in the flagged lanes only.
    HWY_INLINE void follow(Flags flags, const Xoshiro& ahead) {
        const auto lanes = hn::RebindMask(WordTag(), flags);
        s0 = hn::IfThenElse(lanes, ahead.s0, s0);
        s1 = hn::IfThenElse(lanes, ahead.s1, s1);
        s2 = hn::IfThenElse(lanes, ahead.s2, s2);
        s3 = hn::IfThenElse(lanes, ahead.s3, s3);
    }
};

} // namespace banditlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
