#include "core/import/variant_columns.h"

#include <algorithm>

#include <fmt/format.h>

#include <QFileInfo>

#include "core/tables/cell_values.h"

namespace banditlab {
namespace {

using Column = LayoutDraft::Column;
using Columns = LayoutDraft::Columns;

/// As "variant_id" and "variation name" do.
bool startAlike(const std::string& header, const std::string& other) {
    constexpr std::size_t lettersCompared = 4;
    return folded(header).substr(0, lettersCompared) == folded(other).substr(0, lettersCompared);
}

/// Filled in under a quarter of the sample's rows.
bool isNearlyEmpty(const LayoutDraft& draft, Column column) {
    return draft.contents[column].filled() < std::ssize(draft.sample.rows) / 4;
}

Column guessVariant(LayoutDraft& draft, bool severalTables) {
    const std::span<const KeptRow> sample = draft.sample.rows;
    const Columns texts = draft.picker.free([&](Column column) {
        return draft.contents[column].isText() && !soundsDerived(draft.headerOf(column)) &&
               !holdsDates(sample, column, /*numbersToo=*/false);
    });
    const auto constant = [&](Column column) { return isConstant(sample, column); };
    const auto isId = [&](Column column) { return soundsLikeIdentifier(draft.headerOf(column)); };
    // A long log may be sorted, so that its variant only seems constant.
    const auto isBetterThanAnId = [&](Column column) {
        return !isId(column) && !(draft.sample.isWholeSheet && constant(column));
    };

    Columns found = draft.bestFor(Role::Variant);
    if (found.empty()) {
        found = texts;
        if (std::ranges::any_of(found, isBetterThanAnId)) std::erase_if(found, isId);
    }
    // A column that never changes tells no variants apart, unless each sheet or file has its own.
    if (!severalTables && !std::ranges::all_of(found, constant)) {
        for (const Column column : found)
            if (constant(column))
                draft.layout.constants.push_back({column, std::string((*sample.front())[column].text)});
        std::erase_if(found, constant);
    }
    // An export may keep a column for an older kind of ad, and leave it nearly empty.
    if (found.size() == 1 && isNearlyEmpty(draft, found.front()) && texts.size() > 1) found = texts;
    // Beside a variant's name, its id is the same thing.
    if (found.size() == 2 && isId(found[0]) != isId(found[1]) &&
        startAlike(draft.headerOf(found[0]), draft.headerOf(found[1])))
        std::erase_if(found, isId);
    return draft.picker.only(found, draft.picker.free([](Column) { return true; }), "variant",
                             found.empty()
                                 ? "the variants' names (or are they side by side, as --columns reads them)"
                                 : "the variants' names");
}

} // namespace

bool standsForATitle(const std::string& name) {
    return name == ImportOptions::bySheet || name == ImportOptions::byFile;
}

std::optional<std::string> chooseVariantColumns(LayoutDraft& draft, bool severalFiles) {
    const Sheet& sheet = draft.sheet;
    std::vector<std::string> parts = draft.options.variant;
    const bool severalTables = sheet.several || severalFiles;
    if (parts.empty() && draft.bestFor(Role::Variant).empty() && severalTables)
        parts = {sheet.several ? ImportOptions::bySheet : ImportOptions::byFile};
    if (parts.empty()) parts = {draft.picker.nameOf(guessVariant(draft, severalTables))};

    const std::string stem = QFileInfo(QString::fromStdString(sheet.file)).completeBaseName().toStdString();
    std::vector<std::string> titles;
    for (const std::string& part : parts) {
        if (standsForATitle(part)) {
            titles.push_back(
                cleanName(part == ImportOptions::bySheet && !sheet.name.empty() ? sheet.name : stem));
            draft.chosen.variant.push_back(part);
            continue;
        }
        const Column column = draft.picker.named(part, "variant");
        draft.picker.take(column);
        draft.layout.variant.push_back(column);
        draft.chosen.variant.push_back(draft.picker.nameOf(column));
    }
    if (titles.empty()) return std::nullopt;
    return fmt::format("{}", fmt::join(titles, betweenNameParts));
}

} // namespace banditlab
