#pragma once

#include <deque>
#include <span>
#include <vector>

#include "core/bandit/evidence.h"
#include "core/bandit/memory_rule.h"
#include "core/bandit/outcome_log.h"

namespace banditlab {

/// A memory rule at work on a block's evidence.
class Memory {
public:
    /// Outcomes of users before `oldestUser` are already outside a time window.
    explicit Memory(MemoryRule rule = {}, UserCount oldestUser = 0) : rule_(rule), oldestUser_(oldestUser) {}

    const MemoryRule& rule() const { return rule_; }

    /// Takes in outcomes, in order, and forgets what the rule says.
    void learn(std::span<const Outcome> outcomes, Evidence& evidence, std::span<const VariantId> live);
    /// The same for one run's past, onto evidence that is still empty.
    void relearn(const OutcomeLog& log, Evidence& evidence);
    /// Moves a time window on.
    void forgetBefore(UserCount user, Evidence& evidence);

    std::size_t bytes() const;

private:
    /// An outcome whose user and run are known from where it is kept.
    struct Mark {
        std::uint32_t code = 0; ///< 0 for none; else 1 more than the variant and, in two bits, the kind

        Mark() = default;
        explicit Mark(Outcome outcome)
            : code((outcome.variant() << 2 | static_cast<std::uint32_t>(outcome.kind())) + 1) {}
        Outcome in(std::size_t run) const {
            return {0, run, (code - 1) >> 2, static_cast<Outcome::Kind>((code - 1) & 3)};
        }
    };

    std::size_t reachInto(const OutcomeLog& log, std::size_t variants) const;
    void learn(const Window& window, std::span<const Outcome> outcomes, Evidence& evidence);
    void learnByUser(std::span<const Outcome> outcomes, Evidence& evidence);

    MemoryRule rule_;
    struct Kept {
        std::deque<Mark> marks;
        std::int64_t outcomes = 0; ///< opening evidence takes up no room
    };
    std::vector<Kept> windows_; ///< for each run, or on the variant's clock for each cell
    // A time window is kept by user, since outcomes may arrive out of order:
    UserCount oldestUser_;
    std::deque<Mark> byUser_; ///< a row of runs for each user from the oldest on
    std::deque<Outcome> openings_;
};

} // namespace banditlab
