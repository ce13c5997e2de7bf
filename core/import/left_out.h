#pragma once

#include <string>
#include <vector>

#include "core/tables/rows.h"

namespace banditlab {

/// The rows of one sheet that were left out for one reason.
struct LeftOut {
    static constexpr std::size_t mostSpans = 10'000;

    Sheet sheet;
    std::string reason;
    std::int64_t rows = 0; ///< 0 if it is the whole sheet
    double visitors = 0;
    /// The first and last of each stretch, up to the limit.
    std::vector<std::pair<std::int64_t, std::int64_t>> lines;

    /// A sentence, with the first few lines.
    std::string text() const;
};

class LeftOutLog {
public:
    void add(const Sheet& sheet, std::int64_t line, std::string_view reason, double visitors = 0);
    void addSheet(const Sheet& sheet, const std::string& reason) { entries_.push_back({sheet, reason}); }
    const std::vector<LeftOut>& entries() const { return entries_; }

private:
    std::vector<LeftOut> entries_;
};

} // namespace banditlab
