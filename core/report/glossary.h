#pragma once

// What each figure means, in a sentence or two.
namespace banditlab::glossary {

inline constexpr auto visitors = "Users who were shown this variant.";
inline constexpr auto conversions = "Conversions that have been reported.";
inline constexpr auto pending = "Users whose outcome is on its way.";
inline constexpr auto stuck = "Users whose outcome will never arrive.";
inline constexpr auto observedRate = "Conversions divided by the outcomes that have been reported.";
inline constexpr auto belief =
    "The posterior, Beta(α, β). α is the prior plus the remembered conversions, and β the prior plus the "
    "remembered failures.";
inline constexpr auto interval = "Given the evidence, the true rate is 95% likely to lie in this range.";
inline constexpr auto expectedLoss =
    "What choosing this variant for good is expected to cost against choosing the best, in percentage points "
    "of conversion rate.";
inline constexpr auto probBest =
    "The probability, given the evidence, that this variant has the best true rate.";
inline constexpr auto totalConversions = "Users who have converted, whether or not that has been reported yet.";
inline constexpr auto regret =
    "Regret: the conversions that always showing the best live variant would have added, on average. Only a "
    "simulation can know it.";

} // namespace banditlab::glossary
