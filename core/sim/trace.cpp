#include "core/sim/trace.h"

#include <algorithm>

#include "core/bandit/agent.h"

namespace banditlab {

Sample Sample::of(const Agent& agent, UserCount users) {
    Sample sample{.reading = agent.beliefs().read(0, users)};
    sample.standings = banditlab::standings(sample.reading.posteriors());
    return sample;
}

void Trace::add(Sample sample) {
    // A sample's cost grows with the variants, so many variants get fewer samples.
    constexpr std::size_t readingsInAll = 40'000;
    constexpr std::size_t fewestSamples = 200;
    constexpr std::size_t mostSamples = 2'000;
    const std::size_t most =
        std::clamp(readingsInAll / sample.reading.variants.size(), fewestSamples, mostSamples);
    samples_.push_back(std::make_shared<const Sample>(std::move(sample)));
    while (samples_.size() > most + 1) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < samples_.size(); i += nextFactor_) samples_[kept++] = samples_[i];
        samples_.resize(kept);
        spacing_ *= nextFactor_;
        nextFactor_ = nextFactor_ == 5 ? 2 : 5;
    }
}

std::size_t Trace::bytes() const {
    constexpr std::size_t perVariant = sizeof(VariantReading) + 3 * sizeof(double);
    const std::size_t variants = samples_.empty() ? 0 : samples_.back()->reading.variants.size();
    // Most samples are shared with the checkpoint before.
    return samples_.size() * (sizeof(samples_.front()) + (sizeof(Sample) + variants * perVariant) / 8);
}

} // namespace banditlab
