#pragma once

#include <string>
#include <vector>

// Parts of sentences.
namespace banditlab {

/// A result in plain words: the point, then what backs it.
struct Headline {
    std::string title;
    std::string detail;
};

/// A name inside a sentence: in quotes unless it is one word, and cut if it is very long.
std::string mention(const std::string& name);
/// With its first letter in upper case, if that is an ASCII one.
std::string capitalised(std::string text);

/// "45 min", "2 hours" or "3 days".
std::string durationText(double minutes);

/// "A, B and C", or "A, B, C and 9 more". There is at least one item.
std::string inWords(std::vector<std::string> items, std::size_t most = 4);

} // namespace banditlab
