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
        : bits_(static_cast<std::uint64_t>(user) << userShift | run << runShift |
                std::uint64_t{variant} << variantShift | kind) {}

    UserCount user() const { return static_cast<UserCount>(bits_ >> userShift); }
    std::size_t run() const { return bits_ >> runShift & runMask; }
    VariantId variant() const { return bits_ >> variantShift & variantMask; }
    Kind kind() const { return static_cast<Kind>(bits_ & kindMask); }

private:
    // From the lowest bit up: the kind, the variant, the run and the user.
    static constexpr int variantShift = 2;
    static constexpr int runShift = 20;
    static constexpr int userShift = 28;
    static constexpr std::uint32_t kindMask = (1U << variantShift) - 1;
    static constexpr std::uint32_t variantMask = (1U << (runShift - variantShift)) - 1;
    static constexpr std::uint32_t runMask = (1U << (userShift - runShift)) - 1;
    static_assert(limits::liveVariants + limits::events <= variantMask);
    static_assert(mostRunsInBlock <= runMask);
    static_assert(limits::users < 1LL << (64 - userShift));

    std::uint64_t bits_ = 0;
};

} // namespace banditlab
