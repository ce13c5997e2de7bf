#pragma once

#include <span>
#include <vector>

#include "core/bandit/memory.h"
#include "core/bandit/outcome_log.h"
#include "core/bandit/variant_reading.h"

namespace banditlab {

/// What each run of a block has been told about its variants, and what it believes as a result.
class Beliefs {
public:
    /// Without the log, the memory rule can only be set before anything is learnt.
    enum class Log { Keep, Skip };

    Beliefs(std::size_t runs, Log log);

    /// The variant joins just before `user` is served.
    VariantId addVariant(Beta prior, Counts opening, UserCount user);
    void removeVariant(VariantId variant);
    void setPrior(VariantId variant, Beta prior);
    /// Acts at once on the outcomes already seen. A time window starts at `oldestUser`.
    void setMemory(const MemoryRule& rule, UserCount oldestUser);
    void countPendingAsFailures(bool count);

    /// Outcomes that are known as soon as their users are served.
    void observe(std::span<const Outcome> outcomes);
    /// Users who have been served, and whose outcomes will `arrive` or be `lost` later.
    void expect(std::span<const Outcome> outcomes);
    void arrive(std::span<const Outcome> outcomes);
    void lose(std::span<const Outcome> outcomes);
    void forgetBefore(UserCount user) { memory_.forgetBefore(user, evidence_); }

    const std::vector<VariantId>& live() const { return live_; }
    std::size_t variantCount() const { return priors_.size(); }
    const Evidence& evidence() const { return evidence_; }
    VariantReading readVariant(VariantId variant, std::size_t run) const;
    Reading read(std::size_t run, UserCount users) const;
    std::size_t bytes() const;

private:
    struct Unsettled {
        UserCount pending = 0;
        UserCount stuck = 0;
        UserCount writtenOff = 0; ///< stuck outcomes that were learnt as failures
    };

    void learn(std::span<const Outcome> outcomes);
    void changePending(std::span<const Outcome> outcomes, int change);
    void refreshPrior(VariantId variant, std::size_t run);

    Evidence evidence_;
    Memory memory_;
    std::vector<OutcomeLog> logs_; ///< for each run, or none
    std::vector<VariantId> live_;
    std::vector<Beta> priors_;
    std::vector<std::array<UserCount, 2>> seen_; ///< for each cell: failures, conversions
    std::vector<Unsettled> unsettled_;
    bool pendingAsFailures_ = false;
};

} // namespace banditlab
