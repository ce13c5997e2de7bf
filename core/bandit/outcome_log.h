#pragma once

#include <algorithm>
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
        mostAhead_ = std::max(mostAhead_, outcome.user() - appended_++);
        open_.push_back(outcome);
        if (open_.size() == pageSize) turnPage();
    }

    /// Up to this many, oldest first.
    std::vector<Outcome> latest(std::size_t count) const;
    /// So many of the latest take in every outcome of this user and later ones.
    std::size_t countSince(UserCount user) const {
        return std::max<UserCount>(0, appended_ - user + mostAhead_);
    }
    /// This copy's share of the memory in use.
    std::size_t bytes() const;

private:
    static constexpr std::size_t pageSize = 10'000;

    void turnPage();

    std::deque<std::shared_ptr<const std::vector<Outcome>>> pages_;
    std::vector<Outcome> open_;
    UserCount appended_ = 0;
    UserCount mostAhead_ = 0; ///< of any outcome's user over its place in the log, as when others are pending
};

} // namespace banditlab
