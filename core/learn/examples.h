#pragma once

#include <array>

namespace banditlab {

/// A scenario in resources/examples.
struct Example {
    const char* file;
    const char* name;
    const char* about;
};

inline constexpr auto examples = std::to_array<Example>({
    {"passkey.json", "Passkey", "three sign-in prompts, nearly level"},
    {"late-variant.json", "Late variant", "a better one joins at user 2,000"},
    {"changing-winner.json", "Changing winner", "the loser turns best"},
    {"slow-feedback.json", "Slow feedback", "outcomes come an hour late"},
    {"no-real-winner.json", "No real winner", "an A/A test that peeks"},
});

} // namespace banditlab
