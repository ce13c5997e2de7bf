#include "core/service/split_check.h"

namespace banditlab {

SplitCheck checkSplit(const journal::Split& split) {
    // The chi-square test cries wolf on counts that are expected to be tiny, so those are taken together.
    constexpr double fewestExpected = 10;
    std::vector<Counts> actual(1);
    std::vector<double> expected(1);
    for (std::size_t i = 0; i < split.expected.size(); ++i) {
        const bool alone = split.expected[i] >= fewestExpected;
        (alone ? actual.emplace_back() : actual.front()).visitors += split.actual[i];
        (alone ? expected.emplace_back() : expected.front()) += split.expected[i];
    }
    if (expected.size() == 1) return {};
    if (expected.front() < fewestExpected && actual.front().visitors < 3 * fewestExpected)
        actual.front().visitors = expected.front() = 0;
    return checkSplit(actual, expected);
}

} // namespace banditlab
