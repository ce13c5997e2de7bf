#include "core/service/split_check.h"

namespace banditlab {

SplitCheck checkSplit(const journal::Split& split) {
    // The chi-square test cries wolf on counts that are expected to be tiny, so those are taken together.
    constexpr double fewestExpected = 10;
    constexpr double surprising = 3 * fewestExpected; // where under the fewest are expected even together
    std::vector<Totals> actual(1);                    // the first holds all the tiny ones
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
