#include "core/service/odds_check.h"

namespace banditlab {

SplitCheck checkOdds(const journal::Split& split) {
    // The chi-square test gives false alarms on counts that are expected to be tiny, so those are pooled.
    constexpr double fewestExpected = 10;
    // If even the pool expects fewer than that, it is left out, unless this many came.
    constexpr double surprising = 3 * fewestExpected;
    std::vector<Totals> actual(1); // the first is the pool
    std::vector<double> expected(1);
    for (std::size_t i = 0; i < split.expected.size(); ++i) {
        if (split.expected[i] >= fewestExpected) {
            actual.push_back({.users = split.actual[i]});
            expected.push_back(split.expected[i]);
        } else {
            actual.front().users += split.actual[i];
            expected.front() += split.expected[i];
        }
    }
    if (expected.size() == 1) return {};
    if (expected.front() < fewestExpected && actual.front().users < surprising) {
        actual.front().users = 0;
        expected.front() = 0;
    }
    return checkSplit(actual, expected);
}

} // namespace banditlab
