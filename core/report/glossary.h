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
inline constexpr auto posteriorChart =
    "What the evidence says about each true rate: the higher the curve, the more plausible that rate. More "
    "evidence makes a curve narrower, and overlap means doubt.";
inline constexpr auto estimate = "The posterior mean: the observed rate, drawn a little towards the prior.";
inline constexpr auto lift =
    "How much higher this variant's rate is than the control's, relative to the control's: the median, and a "
    "95% interval.";
inline constexpr auto probBeatsControl =
    "The probability, given the evidence, that this variant's true rate is better than the control's.";
inline constexpr auto pValue =
    "The classical chi-square test against the control: how often equal rates would give a gap this large. It "
    "is not the "
    "chance that the rates are equal, and it makes no allowance for comparing many variants.";
inline constexpr auto meanOfRuns =
    "The mean over all runs, ± its 95% interval. That narrows with more runs; single runs are spread far "
    "wider.";
inline constexpr auto efficiency =
    "Expected conversions, as a share of what always showing the best variant would give.";
inline constexpr auto pairedGain =
    "Against the first scenario, run by run on the same users, ± the 95% interval of the mean.";
inline constexpr auto runsWon =
    "The share of runs in which it converted more users than the first scenario did. A tie counts as half.";
inline constexpr auto timeToDecide = "The mean, over the runs that named a winner.";
inline constexpr auto falseWinners =
    "How often this stop rule names a winner when all the variants are the same.";
inline constexpr auto totalConversions = "Users who have converted, whether or not that has been reported yet.";
inline constexpr auto regret =
    "Regret: the conversions that always showing the best live variant would have added, on average. Only a "
    "simulation can know it.";

} // namespace banditlab::glossary
