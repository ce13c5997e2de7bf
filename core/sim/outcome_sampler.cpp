#include "core/sim/outcome_sampler.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/outcome_sampler.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): it compiles this file for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace banditlab::HWY_NAMESPACE {
namespace {

void serve(const Stream* HWY_RESTRICT streams, UserCount user, std::span<const VariantId> choices,
           const double* HWY_RESTRICT rates, double best, UserCount* HWY_RESTRICT conversions,
           double* HWY_RESTRICT regret, UserCount* HWY_RESTRICT shownBest, Outcome* HWY_RESTRICT outcomes) {
    for (std::size_t run = 0; run < choices.size(); ++run) {
        const double rate = rates[static_cast<std::int32_t>(choices[run])]; // a gather takes signed indices
        const UserCount converted = streams[run].uniform(user) < rate ? 1 : 0;
        conversions[run] += converted;
        regret[run] += best - rate;
        shownBest[run] += rate == best ? 1 : 0;
        outcomes[run] = Outcome(user, run, choices[run], static_cast<Outcome::Kind>(converted));
    }
}

OutcomeSampler::Kernel kernel() {
    return serve;
}

} // namespace
} // namespace banditlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace banditlab {

HWY_EXPORT(kernel);

OutcomeSampler::OutcomeSampler(std::vector<Stream> runs)
    : kernel_(HWY_DYNAMIC_DISPATCH(kernel)()),
      streams_(std::move(runs)),
      scores_{std::vector<UserCount>(streams_.size()), std::vector<double>(streams_.size()),
              std::vector<UserCount>(streams_.size())} {}

} // namespace banditlab
#endif
