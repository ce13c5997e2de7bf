#pragma once

#include <array>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/analysis/dataset.h"

namespace banditlab {

/// Numbers distinct texts in the order in which they first appear.
class NumberedNames {
public:
    NumberedNames() = default;
    NumberedNames(const NumberedNames&) = delete; // it points into itself
    NumberedNames& operator=(const NumberedNames&) = delete;

    /// Spellings that clean to the same name share a number.
    Dataset::Index numberOf(std::string_view text) {
        Recent& recent = recent_[quickHash(text) % recent_.size()];
        if (recent.number == nullptr || text != recent.text) {
            if (!numbers_.contains(text)) add(text);
            const auto found = numbers_.find(text);
            recent = {found->first, &found->second};
        }
        return *recent.number;
    }
    const std::vector<std::string>& all() const { return names_; }

private:
    struct Recent {
        std::string_view text;
        const Dataset::Index* number;
    };

    /// Logs repeat a few names, which their ends nearly always tell apart more cheaply than a full hash.
    static std::size_t quickHash(std::string_view text) {
        return text.empty() ? 0 : text.front() + 7U * text.back() + text.size();
    }
    void add(std::string_view text);

    std::deque<std::string> spellings_; ///< what the keys point into
    std::unordered_map<std::string_view, Dataset::Index> numbers_;
    std::vector<std::string> names_;
    std::array<Recent, 64> recent_{}; ///< a cache in front of numbers_
};

} // namespace banditlab
