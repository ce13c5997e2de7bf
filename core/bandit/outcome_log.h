#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "core/bandit/outcome.h"

namespace banditlab {

/// The latest outcomes of one run, from which a new memory rule is rebuilt. Copies share their full pages,
/// which keeps checkpoints cheap.
class OutcomeLog {
public:
    static constexpr std::size_t capacity = 1'000'000;

    void append(Outcome outcome) {
        open_.push_back(outcome);
        if (open_.size() == pageSize) turnPage();
    }

    /// Oldest first.
    std::vector<Outcome> latest() const;
    /// This copy's share of the memory in use.
    std::size_t bytes() const;

private:
    static constexpr std::size_t pageSize = 10'000;

    void turnPage();

    std::deque<std::shared_ptr<const std::vector<Outcome>>> pages_;
    std::vector<Outcome> open_;
};

} // namespace banditlab
