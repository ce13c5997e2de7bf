#include "core/analysis/control.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/base/split_words.h"

namespace banditlab {
namespace {

using Words = std::vector<std::string>;

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isControlWord(std::string_view word) {
    constexpr auto all =
        std::to_array<std::string_view>({"control", "ctrl", "baseline", "original", "holdout", "kontrolle",
                                         "kontrollgruppe", "controle", "controllo"});
    return std::ranges::count(all, word) > 0;
}

bool isCalledControl(const Words& words) {
    return words == Words{"control"};
}

bool isOnlyAControlWord(const Words& words) {
    return words.size() == 1 && isControlWord(words.front());
}

bool hasAControlWord(const Words& words) {
    return std::ranges::any_of(words, isControlWord) && words.front() != "non" && words.front() != "not";
}

/// "No banner", but not "No. 5".
bool isAnAbsence(const Words& words) {
    return words.size() > 1 && words[0] == "no" && !isDigit(words[1].front());
}

/// "A", "0", "Variant A" or "v0".
bool isFirstOfASeries(const Words& words) {
    if (words.empty() || words.size() > 2 || (words.size() == 2 && isDigit(words[0].front()))) return false;
    return words.back() == "a" || words.back() == "0";
}

} // namespace

std::size_t guessControl(std::span<const std::string> variants) {
    std::vector<Words> names;
    for (const std::string& variant : variants) names.push_back(wordsOf(variant));
    for (const auto says :
         {isCalledControl, isOnlyAControlWord, hasAControlWord, isAnAbsence, isFirstOfASeries}) {
        const auto found = std::ranges::find_if(names, says);
        // What every name says, as in "Cruise control A" and "Cruise control B", tells none apart.
        if (found != names.end() && !std::ranges::all_of(names, says)) return found - names.begin();
    }
    return 0;
}

} // namespace banditlab
