#include "core/import/spellings.h"

#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <QString>

#include "core/tables/cell_values.h"

namespace banditlab {
namespace {

using Index = Dataset::Index;

constexpr std::size_t mostNotes = 5;

/// For each name, the first that is the same but for case and character width.
std::vector<Index> firstSpellings(const std::vector<std::string>& names) {
    std::map<QString, Index> first;
    std::vector<Index> result;
    for (const std::string& name : names) {
        const QString key =
            QString::fromStdString(name).normalized(QString::NormalizationForm_KC).toCaseFolded();
        result.push_back(first.try_emplace(key, static_cast<Index>(result.size())).first->second);
    }
    return result;
}

/// Two spellings that both have counts on one day, in one segment and file, are two variants.
void keepApartThoseThatMeet(std::vector<Index>& first, const Tally& tally) {
    std::set<CellKey> seen;
    std::set<Index> distinct;
    for (const auto& [key, rows] : tally.cells)
        if (!seen.insert({first[key.variant], key.day, key.segment, key.file}).second)
            distinct.insert(first[key.variant]);
    for (Index variant = 0; variant < first.size(); ++variant)
        if (distinct.contains(first[variant])) first[variant] = variant;
}

void noteNearMisses(const std::vector<std::string>& names, std::vector<std::string>& notes) {
    std::map<std::string, std::string> byLetters;
    std::size_t noted = 0;
    for (const std::string& name : names) {
        const auto [other, fresh] = byLetters.try_emplace(folded(name), name);
        if (!fresh && !other->first.empty() && noted++ < mostNotes)
            notes.push_back(fmt::format(R"("{}" and "{}" are spelt much alike, and were kept as two variants.)",
                                        other->second, name));
    }
}

void merge(const std::vector<Index>& first, std::vector<std::string>& names, Tally& tally,
           std::vector<std::string>& notes) {
    std::vector<double> visitors(names.size());
    for (const auto& [key, rows] : tally.cells) visitors[key.variant] += rows.sum.visitors;

    std::vector<Index> renumbered;
    std::vector<Index> commonest; // of each merged variant's spellings
    std::size_t noted = 0;
    for (Index variant = 0; variant < names.size(); ++variant) {
        if (first[variant] == variant) {
            renumbered.push_back(static_cast<Index>(commonest.size()));
            commonest.push_back(variant);
            continue;
        }
        const Index merged = renumbered[first[variant]];
        renumbered.push_back(merged);
        Index& kept = commonest[merged];
        if (noted++ < mostNotes)
            notes.push_back(
                fmt::format(R"("{}" and "{}" differ only in letter case, and were read as one variant.)",
                            names[kept], names[variant]));
        if (visitors[variant] > visitors[kept]) kept = variant;
    }
    for (Tally::Sequences* sequences : {&tally.cells, &tally.series})
        for (const auto& [key, rows] : std::exchange(*sequences, {}))
            (*sequences)[{renumbered[key.variant], key.day, key.segment, key.file}].append(rows);
    const std::vector<std::string> spellings = std::exchange(names, {});
    for (const Index variant : commonest) names.push_back(spellings[variant]);
}

} // namespace

void mergeSpellings(std::vector<std::string>& names, Tally& tally, std::optional<bool> ignoreCase,
                    std::vector<std::string>& notes) {
    std::vector<Index> first = firstSpellings(names);
    const bool anyAlike = std::set(first.begin(), first.end()).size() < first.size();
    if (anyAlike && ignoreCase != false) {
        if (!ignoreCase.has_value() && !tally.series.empty()) keepApartThoseThatMeet(first, tally);
        merge(first, names, tally, notes);
    }
    noteNearMisses(names, notes);
}

} // namespace banditlab
