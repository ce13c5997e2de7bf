#pragma once

#include <array>

#include "core/report/sweep_report.h"

// What each figure and chart means, in a sentence or two.
namespace banditlab::glossary {

inline constexpr auto trueRate =
    "The share of all users who would convert on this variant. A real experiment can only estimate it.";
inline constexpr auto visitors = "Users who were shown this variant.";
inline constexpr auto conversions = "Conversions that have been reported.";
inline constexpr auto total = "The amounts of all its users, added up.";
inline constexpr auto pending = "Users whose outcome is on its way.";
inline constexpr auto stuck = "Users whose outcome will never arrive.";
inline constexpr auto observedRate = "Conversions divided by the users whose outcome is known.";
inline constexpr auto segment =
    "A group of users. Under each variant's name is its observed rate in that group.";
inline constexpr auto lifetimeRate =
    "Conversions divided by the users whose outcome is known, over the whole run.";
inline constexpr auto rememberedRate =
    "The rate among the outcomes that the policy goes by: with any starting evidence, and less what it has "
    "forgotten. The belief, its interval, the loss and the chance rest on these alone.";
inline constexpr auto belief =
    "The posterior, Beta(α, β). α is the prior plus the remembered conversions, and β the prior plus the "
    "remembered failures.";
inline constexpr auto interval = "Given the evidence, the true rate is 95% likely to lie in this range.";
inline constexpr auto expectedLoss =
    "What choosing this variant for good is expected to cost against choosing the best, in percentage points "
    "of conversion rate.";
inline constexpr auto expectedLossOfAmount =
    "What choosing this variant for good is expected to cost against choosing the best, for each user.";
inline constexpr auto probBest =
    "The probability, given the evidence, that this variant has the best true rate.";
inline constexpr auto estimate =
    "The best single guess at the true rate. It differs from the observed rate only where there is little "
    "data.";
inline constexpr auto adjustedRate =
    "The rate that this variant would have had if all had been shown at the same times, to the same kinds of "
    "user. It can be far from conversions over visitors.";
inline constexpr auto stopped =
    "The share of runs that the stop rule ended. The rest ran to the end with no winner.";
inline constexpr auto pickedBest = "The share of all runs that named the truly best variant.";
inline constexpr auto pickedWrong = "The share of all runs that named a worse one.";
inline constexpr auto noWinner = "The share of runs that had named nothing by the end.";
inline constexpr auto stopsAt =
    "How sure a design must be before it names a winner. Those that look often need more than 95%, or they "
    "would be fooled too often.";
inline constexpr auto medianTime =
    "The time by which half of the runs had named a winner, if so many ever did.";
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

inline constexpr auto posteriorChart =
    "What the evidence says about each true rate: the higher the curve, the more plausible that rate. More "
    "evidence makes a curve narrower, and overlap means doubt.";
inline constexpr auto cumulativeChart =
    "Each variant's share of all the users so far. It remembers the whole past, so it is slow to show a "
    "change.";
inline constexpr auto rollingChart =
    "How the latest users were divided between the variants. This is what the policy is doing now.";
inline constexpr auto liveProbBestChart =
    "The probability that each variant has the highest true rate. A line that is watched for long enough "
    "often crosses 95% by luck, so crossing it does not make a winner.";
inline constexpr auto regretChart =
    "The conversions lost, on average, by not always showing the best variant. The dotted line is what an "
    "even, fixed split loses on the same users.";
inline constexpr auto estimateChart =
    "Each variant's estimated rate, in its 95% interval. The dotted line is the true rate, which the bandit "
    "cannot see.";
inline constexpr auto sampleSizeChart =
    "How many outcomes each belief rests on. With forgetting it levels off, which keeps the bandit alert but "
    "less sure.";
inline constexpr auto pendingChart =
    "Users who have been served and whose outcome is not known yet. Stuck outcomes never arrive.";
inline constexpr auto liftChart =
    "How much higher or lower each rate is than the control's, with its 95% interval. An interval that "
    "crosses the dotted line leaves the direction in doubt.";
inline constexpr auto probBestChart =
    "The probability that each variant has the best true rate. It is also the share of traffic that Thompson "
    "sampling would give it now.";
inline constexpr auto rateOverTimeChart =
    "Each variant's observed rate in each period; the labels give the last. Lines that rise and fall "
    "together show the world changing, not the variants.";
inline constexpr auto shareOverTimeChart =
    "How each period's visitors were divided. If this moves while the rate does, plain totals mislead.";
inline constexpr auto probBestOverTimeChart =
    "The chance to be best on all the data up to each date. Lines often cross the threshold by luck on the "
    "way; only the last point is the verdict.";
inline constexpr auto meanRegretChart =
    "The line is the average of the conversions given up, and nine runs in ten stay inside the band. More runs "
    "sharpen the line, and do not narrow the band.";
inline constexpr auto finalRegretChart =
    "How the runs ended. A long tail to the right is the unlucky runs, in which a worse variant looked best "
    "for a long time.";
inline constexpr auto bestShareChart =
    "The share of users who were shown the variant with the highest true rate, averaged over all runs. The "
    "sooner it climbs, the less is given up.";
inline constexpr auto decisionsChart =
    "The share of all runs in which the stop rule had named a winner by then. That includes those in which it "
    "named the wrong one.";
inline constexpr auto planChart =
    "The share of all runs that had named a winner by each day. A classical test looks only once, at its end.";
inline constexpr auto sweepChart =
    "The experiment on the Simulate page, under each value of the setting, on the same users. Lower is "
    "better, and the band is the 95% interval of the mean.";

struct Term {
    const char* name;
    const char* meaning;
};

/// For reading through, from the first ideas on.
inline constexpr auto terms = std::to_array<Term>({
    {"Variant", "One of the things being compared, such as a page or a line of copy. Each user is shown one."},
    {"True rate", trueRate},
    {"Bandit",
     "A rule that divides users between variants while it learns which is best. It is named after a row of "
     "slot machines."},
    {"Thompson sampling",
     "A bandit that draws a rate from each variant's curve, and shows the highest. Each variant is thus shown "
     "as often as it is likely to be best."},
    {"Prior",
     "What is believed about a rate before any data. The usual one is flat: any rate is as likely as any "
     "other."},
    {"Belief, or posterior", posteriorChart},
    {"Estimated rate", estimate},
    {"95% interval", interval},
    {"Chance to be best", probBestChart},
    {"Lift", lift},
    {"Expected loss", expectedLoss},
    {"Conversions given up", regret},
    {"Pending", pendingChart},
    {"Effective sample size", sampleSizeChart},
    {"Seed", "The number that decides a simulation's luck. The same seed always gives the same run."},
    {"False winners", falseWinners},
    {"Adjusted rate", adjustedRate},
    {"p-value", pValue},
});

} // namespace banditlab::glossary
