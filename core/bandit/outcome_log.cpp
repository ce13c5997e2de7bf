#include "core/bandit/outcome_log.h"

namespace banditlab {

void OutcomeLog::turnPage() {
    pages_.push_back(std::make_shared<const std::vector<Outcome>>(open_));
    open_.clear();
    if (pages_.size() > capacity / pageSize) pages_.pop_front();
}

std::vector<Outcome> OutcomeLog::latest(std::size_t count) const {
    std::vector<Outcome> all(std::min({count, capacity, pages_.size() * pageSize + open_.size()}));
    auto unfilled = all.end();
    const auto fillFrom = [&](const std::vector<Outcome>& page) {
        unfilled = std::copy_backward(page.end() - std::min(std::ssize(page), unfilled - all.begin()),
                                      page.end(), unfilled);
    };
    fillFrom(open_);
    for (auto page = pages_.rbegin(); unfilled != all.begin(); ++page) fillFrom(**page);
    return all;
}

std::size_t OutcomeLog::bytes() const {
    std::size_t outcomes = open_.size();
    for (const auto& page : pages_) outcomes += pageSize / std::max(1L, page.use_count());
    return outcomes * sizeof(Outcome);
}

} // namespace banditlab
