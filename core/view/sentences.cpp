#include "core/view/sentences.h"

#include <fmt/format.h>

#include "core/base/number_text.h"

namespace banditlab {

std::string mention(const std::string& name) {
    constexpr std::size_t longestUnquoted = 30;
    if (name.size() <= longestUnquoted && name.find_first_of(" .,:;!?") == std::string::npos) return name;
    const std::string start = fmt::format("{:.70}", name); // fmt cuts between characters
    return fmt::format("“{}{}”", start, start.size() < name.size() ? "…" : "");
}

std::string capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
    return text;
}

std::string durationText(double minutes) {
    if (minutes >= 24 * 60) return counted(minutes / (24 * 60), "day");
    return minutes >= 60 ? counted(minutes / 60, "hour") : plain(minutes, 3) + " min";
}

std::string inWords(std::vector<std::string> items, std::size_t most) {
    if (const std::size_t all = items.size(); all > most) {
        items.resize(most - 1);
        items.push_back(grouped(static_cast<double>(all - items.size())) + " more");
    }
    if (items.size() == 1) return items.front();
    return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

} // namespace banditlab
