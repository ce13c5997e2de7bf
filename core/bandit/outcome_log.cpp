#include "core/bandit/outcome_log.h"

namespace banditlab {

void OutcomeLog::turnPage() {
    pages_.push_back(std::make_shared<const std::vector<Outcome>>(open_));
    open_.clear();
    if (pages_.size() > capacity / pageSize) pages_.pop_front();
}

std::vector<Outcome> OutcomeLog::latest() const {
    std::vector<Outcome> all;
    all.reserve(pages_.size() * pageSize + open_.size());
    for (const auto& page : pages_) all.insert(all.end(), page->begin(), page->end());
    all.insert(all.end(), open_.begin(), open_.end());
    if (all.size() > capacity) all.erase(all.begin(), all.end() - capacity);
    return all;
}

std::size_t OutcomeLog::bytes() const {
    std::size_t outcomes = open_.size();
    for (const auto& page : pages_) outcomes += pageSize / std::max(1L, page.use_count());
    return outcomes * sizeof(Outcome);
}

} // namespace banditlab
