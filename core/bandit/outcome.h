#pragma once

#include <cstddef>
#include <cstdint>

#include "core/base/limits.h"

namespace banditlab {

/// Variants are numbered in the order in which they join, and keep their number when they leave.
using VariantId = std::uint32_t;
/// A user's number, from 0, or a count of users.
using UserCount = std::int64_t;

inline constexpr std::size_t mostRunsInBlock = 64;

/// What one user of one run did. Millions are kept, so it is packed into eight bytes.
class Outcome {
public:
    enum Kind : std::uint64_t {
        Failure,
        Conversion,
        Opening ///< stands for all the evidence that the variant started with
    };

    Outcome() = default;
    Outcome(UserCount user, std::size_t run, VariantId variant, Kind kind)
        : bits_(static_cast<std::uint64_t>(user) << 28 | run << 20 | std::uint64_t{variant} << 2 | kind) {}

    UserCount user() const { return static_cast<UserCount>(bits_ >> 28); }
    std::size_t run() const { return bits_ >> 20 & 0xff; }
    VariantId variant() const { return bits_ >> 2 & 0x3ffff; }
    Kind kind() const { return static_cast<Kind>(bits_ & 3); }

private:
    static_assert(limits::users < 1LL << 36 && mostRunsInBlock <= 0xff &&
                  limits::liveVariants + limits::events <= 0x3ffff);

    std::uint64_t bits_ = 0;
};

} // namespace banditlab
