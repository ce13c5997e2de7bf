#include "core/import/header.h"

#include <algorithm>
#include <set>

#include "core/import/vocabulary.h"
#include "core/tables/cell_values.h"

namespace banditlab {
namespace {

constexpr std::size_t mostRowsAbove = 100;
constexpr std::size_t mostColumnsWeighed = 200;
/// The search ends after so many rows of data below the best header.
constexpr int mostDataRowsSearched = 8;

// What a cell adds to its row's score as a header.
constexpr int scoreForNamedColumn = 100; // one that an option names
constexpr int scoreForKnownWord = 10;
constexpr int scoreForOtherText = 1;
constexpr int scoreForValue = -12;
/// A row with numbers in it is a header only if it has known words to outweigh them.
constexpr int leastScoreWithValues = 8;

std::set<std::string> namedColumns(const ImportOptions& options) {
    std::set<std::string> names;
    for (const std::string& name : options.variant) names.insert(folded(name));
    for (const auto& name : {options.conversions, options.visitors, options.date, options.segment})
        if (name) names.insert(folded(*name));
    for (const ImportOptions::Pair& pair : options.columns)
        names.insert({folded(pair.conversions), folded(pair.visitors)});
    names.erase("");
    return names;
}

// A header is wide, has words that we know, and has no numbers.
int scoreAsHeader(const Row& row, const std::set<std::string>& named) {
    int score = 0;
    for (const Cell& cell : row.cells.first(std::min(row.cells.size(), mostColumnsWeighed))) {
        if (isBlankName(cell.text)) continue;
        if (!named.empty() && named.contains(folded(cell.text)))
            score += scoreForNamedColumn;
        else if (isValue(cell))
            score += scoreForValue;
        else
            score += namesAnyRole(cell.text) ? scoreForKnownWord : scoreForOtherText;
    }
    return score;
}

/// The first rows with more than a title in them.
std::vector<std::size_t> candidateRows(std::span<const KeptRow> sample, const std::set<std::string>& named) {
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < sample.size() && candidates.size() <= mostRowsAbove; ++i)
        if (filledCells(*sample[i]) > 1) candidates.push_back(i);
    // A file for each variant may be a single column of outcomes.
    for (std::size_t i = 0; candidates.empty() && i < sample.size(); ++i)
        if (namesAnyRole((*sample[i])[0].text) || named.contains(folded((*sample[i])[0].text)))
            candidates.push_back(i);
    return candidates;
}

} // namespace

std::size_t filledCells(const Row& row) {
    return std::ranges::count_if(row.cells, [](const Cell& cell) { return !isBlankName(cell.text); });
}

Header findHeader(std::span<const KeptRow> sample, const ImportOptions& options) {
    const std::set<std::string> named = namedColumns(options);
    const std::vector<std::size_t> candidates = candidateRows(sample, named);

    Header header;
    int best = 0;
    int dataRows = 0;
    for (const std::size_t i : candidates) {
        const bool hasValues = std::ranges::any_of(sample[i]->cells, isValue);
        if (hasValues && header.row) ++dataRows;
        if (dataRows > mostDataRowsSearched) break;
        const int score = scoreAsHeader(*sample[i], named);
        if (score <= best || (hasValues && score < leastScoreWithValues)) continue;
        header.row = i;
        best = score;
        dataRows = 0;
    }

    std::size_t width = 0;
    for (const std::size_t i : candidates) width = std::max(width, sample[i]->cells.size());
    const Row names = header.row ? *sample[*header.row] : Row();
    for (std::size_t column = 0; column < (header.row ? names.cells.size() : width); ++column) {
        const std::string name = cleanName(names[column].text);
        header.names.push_back(name.empty() ? "Column " + std::to_string(column + 1) : name);
    }
    return header;
}

std::vector<std::size_t> Header::find(const std::string& name) const {
    const auto squeezed = [](const std::string& text) {
        std::string words = folded(text);
        std::erase(words, ' ');
        return words;
    };
    const std::string wanted = cleanName(name);
    const bool mayBeNumber = name.starts_with("Column ");
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < names.size(); ++column)
        if (names[column] == wanted || (mayBeNumber && name == "Column " + std::to_string(column + 1)))
            found.push_back(column);
    if (!found.empty()) return found;

    const std::string letters = squeezed(name);
    for (std::size_t column = 0; column < names.size() && !letters.empty(); ++column)
        if (squeezed(names[column]) == letters) found.push_back(column);
    return found;
}

} // namespace banditlab
