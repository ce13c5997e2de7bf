#pragma once

#include <array>
#include <string_view>

#include "core/sim/scenario.h"

// The scenario format's names for the alternatives of each variant and enum, in their order.
namespace banditlab::words {

inline constexpr std::int64_t format = 1;

inline constexpr auto policies =
    std::to_array<std::string_view>({"thompson", "top_two", "fixed", "epsilon_greedy", "ucb1"});
inline constexpr auto memories = std::to_array<std::string_view>({"all", "decay", "window", "time_window"});
inline constexpr auto clocks = std::to_array<std::string_view>({"experiment", "variant"});
inline constexpr auto delays = std::to_array<std::string_view>({"fixed", "exponential"});
inline constexpr auto afterStop = std::to_array<std::string_view>({"stop", "ship"});
inline constexpr auto events = std::to_array<std::string_view>(
    {"add_variant", "remove_variant", "set_rate", "shift_rates", "set_policy", "set_memory", "set_prior",
     "set_feedback", "set_stop", "set_cycles", "set_traffic"});

/// The alternative at this place, with its default value.
template <class Variant, std::size_t index = 0>
Variant alternative(std::size_t wanted) {
    if constexpr (index + 1 < std::variant_size_v<Variant>)
        if (wanted != index) return alternative<Variant, index + 1>(wanted);
    return Variant(std::in_place_index<index>);
}

static_assert(policies.size() == std::variant_size_v<Policy::Rule>);
static_assert(memories.size() == std::variant_size_v<MemoryRule>);
static_assert(events.size() == std::variant_size_v<Change>);

} // namespace banditlab::words
