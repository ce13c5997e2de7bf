#pragma once

namespace banditlab {

/// Which way is good.
enum class Goal { Highest, Lowest };

/// 1 or -1: times this, the better of two values is the higher.
constexpr double signOf(Goal goal) {
    return goal == Goal::Highest ? 1 : -1;
}

} // namespace banditlab
