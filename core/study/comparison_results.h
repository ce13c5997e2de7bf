#pragma once

#include "core/study/study.h"

// Scenarios side by side, with all that the Compare page and its report show.
namespace banditlab {

struct ComparisonResults {
    struct Request {
        std::vector<Scenario> scenarios;
        std::vector<std::string> names;
        std::int64_t runs = 0;

        bool operator==(const Request&) const = default;
    };

    Request request;
    Study study;
    /// How often each names a winner among identical variants; none if it never stopped, or not yet known.
    std::vector<std::optional<RunningMean>> audits;
};

/// `soFar` hears of results as they sharpen, a few times a second.
ComparisonResults compare(
    ComparisonResults::Request request, const Progress& progress = {},
    const std::function<void(const ComparisonResults&)>& soFar = [](const ComparisonResults&) {});

} // namespace banditlab
