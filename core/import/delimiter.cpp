#include "core/import/delimiter.h"

#include <algorithm>
#include <array>

#include "core/import/header.h"
#include "core/tables/csv_parser.h"

namespace banditlab {
namespace {

struct Delimiter {
    char character;
    std::size_t weight;
};

// Commas turn up inside numbers and text far more often than the others do.
constexpr auto delimiters = std::to_array<Delimiter>({{'\t', 3}, {';', 2}, {',', 1}, {'|', 1}});

constexpr std::size_t rowsTried = 200;
constexpr std::size_t headerBonus = 4; // a reading in which a header is found is very likely the right one

/// How many times the delimiter separates two cells of the table, if the text is read with it.
std::size_t scoreOf(char delimiter, std::string_view start, const Sheet& sheet, const ImportOptions& options) {
    std::vector<KeptRow> sample;
    try {
        CsvParser(delimiter, sheet).parse(std::string(start) + '\n', [&](const Row& row) {
            sample.emplace_back(row);
            return sample.size() < rowsTried;
        });
    } catch (const InputError&) {
        return 0;
    }
    const Header header = findHeader(sample, options);
    std::size_t separators = 0;
    for (std::size_t i = header.row.value_or(0); i < sample.size(); ++i)
        if (!sample[i]->cells.empty() && !header.names.empty())
            separators += std::min(sample[i]->cells.size(), header.names.size()) - 1;
    return header.row ? headerBonus * separators : separators;
}

} // namespace

char guessDelimiter(std::string_view start, const Sheet& sheet, const ImportOptions& options) {
    char best = ',';
    std::size_t bestScore = 0;
    for (const auto& [delimiter, weight] : delimiters) {
        if (start.find(delimiter) == std::string_view::npos) continue;
        const std::size_t score = weight * scoreOf(delimiter, start, sheet, options);
        if (score <= bestScore) continue;
        best = delimiter;
        bestScore = score;
    }
    return best;
}

} // namespace banditlab
