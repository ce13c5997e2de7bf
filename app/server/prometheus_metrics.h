#pragma once

#include <array>
#include <atomic>

#include "core/service/running_test.h"

namespace banditlab {

/// What Prometheus reads. Any thread may use it.
class PrometheusMetrics {
public:
    void countResponse(unsigned status) { ++responses_.at(status); }
    std::string text(bool storeIsUp, const std::vector<std::shared_ptr<const TestState>>& tests) const;

private:
    static constexpr std::size_t statuses = 600; ///< HTTP's end at 599

    std::array<std::atomic<std::int64_t>, statuses> responses_{}; ///< by status
};

} // namespace banditlab
