#include "core/sim/trace.h"

#include <algorithm>

#include "core/sim/run_block.h"

namespace banditlab {

Sample takeSample(const RunBlock& block) {
    const RunResult result = block.result(0);
    Sample sample{.reading = block.beliefs().read(0, block.position()),
                  .conversions = result.conversions,
                  .regret = result.regret,
                  .evenSplitRegret = block.evenSplitRegret()};
    sample.standings = standings(sample.reading.posteriors());
    for (const VariantId variant : block.beliefs().live())
        sample.trueRates.push_back(block.trueRates().rates()[variant]);
    return sample;
}

void Trace::add(Sample sample) {
    // A sample's cost grows with the variants, so many variants get fewer samples.
    const std::size_t most = std::clamp<std::size_t>(40'000 / sample.trueRates.size(), 200, 2'000);
    samples_.push_back(std::make_shared<const Sample>(std::move(sample)));
    while (samples_.size() > most + 1) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < samples_.size(); i += nextFactor_) samples_[kept++] = samples_[i];
        samples_.resize(kept);
        spacing_ *= nextFactor_;
        nextFactor_ = 10 / nextFactor_;
    }
}

std::size_t Trace::bytes() const {
    constexpr std::size_t perVariant = sizeof(VariantReading) + 3 * sizeof(double);
    const std::size_t variants = samples_.empty() ? 0 : samples_.back()->trueRates.size();
    // Most samples are shared with the checkpoint before.
    return samples_.size() * (sizeof(samples_.front()) + (sizeof(Sample) + variants * perVariant) / 8);
}

} // namespace banditlab
