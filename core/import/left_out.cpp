#include "core/import/left_out.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"

namespace banditlab {

std::string LeftOut::text() const {
    if (rows == 0) return fmt::format("Left out {}: {}.", sheet.title(), reason);
    constexpr std::size_t most = 12;
    std::vector<std::string> spans;
    for (const auto& [first, last] : std::span(lines).first(std::min(lines.size(), most)))
        spans.push_back(first == last ? std::to_string(first) : fmt::format("{}–{}", first, last));
    const std::string more =
        lines.size() > most ? fmt::format(" and more, {} in all", grouped(static_cast<double>(rows))) : "";
    return fmt::format("Left out {}{} {}{} of {}: {}{}.", sheet.name.empty() ? "line" : "row",
                       rows > 1 ? "s" : "", fmt::join(spans, ", "), more, sheet.title(), reason,
                       visitors > 0 ? fmt::format(" ({})", counted(visitors, "visitor")) : "");
}

void LeftOutLog::add(const Sheet& sheet, std::int64_t line, std::string_view reason, double visitors) {
    std::size_t index = entries_.size();
    const auto fits = [&](const LeftOut& entry) {
        return entry.reason == reason && entry.sheet.name == sheet.name && entry.sheet.file == sheet.file;
    };
    while (index > 0 && !fits(entries_[index - 1])) --index;
    LeftOut& entry =
        index > 0 ? entries_[index - 1] : entries_.emplace_back(LeftOut{sheet, std::string(reason)});
    entry.visitors += visitors;
    if (!entry.lines.empty() && entry.lines.back().second == line) return; // variants side by side share a line
    ++entry.rows;
    if (!entry.lines.empty() && entry.lines.back().second + 1 == line)
        entry.lines.back().second = line;
    else if (entry.lines.size() < LeftOut::mostSpans)
        entry.lines.emplace_back(line, line);
}

} // namespace banditlab
