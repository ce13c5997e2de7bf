#include "core/import/layout_draft.h"

#include <algorithm>
#include <map>

namespace banditlab {

LayoutDraft::LayoutDraft(const Sheet& ofSheet, Header header, FirstRows firstRows, const ImportOptions& given,
                         ImportOptions& settled)
    : sheet(ofSheet),
      sample(firstRows),
      options(given),
      chosen(settled),
      layout{std::move(header)},
      contents(contentsOf(sample.rows, layout.header.names.size())),
      picker(sheet, layout.header) {}

bool LayoutDraft::meansNoColumn(const std::string& name) const {
    return name == ImportOptions::noColumn && layout.header.find(name).empty();
}

std::optional<Layout::Column> LayoutDraft::namedOrNone(const std::string& name,
                                                       const std::string& option) const {
    if (meansNoColumn(name)) return std::nullopt;
    return picker.named(name, option);
}

bool LayoutDraft::isScope(Column column) const {
    const auto saysWhich = [column](const Layout::ColumnFilter& own) {
        return own.column == column && own.filter.relation == Filter::Relation::Equal;
    };
    return (rankAs(Role::Scope, headerOf(column)) || identifiesExperiments(headerOf(column))) &&
           std::ranges::none_of(layout.filters, saysWhich);
}

bool LayoutDraft::suits(Role role, Column column) const {
    const ColumnContents& held = contents[column];
    if (role == Role::Variant) return held.filled() > 0 || sample.rows.empty();
    if (role == Role::Visitors) return held.isCount();
    if (role == Role::Conversions) return held.isCount() || held.isOutcome();
    return true;
}

LayoutDraft::Columns LayoutDraft::bestFor(Role role, int worstRank) const {
    std::map<int, Columns> byRank;
    for (const Column column : picker.free([&](Column candidate) { return suits(role, candidate); }))
        if (const auto rank = rankAs(role, headerOf(column)); rank && rank <= worstRank)
            byRank[*rank].push_back(column);
    return byRank.empty() ? Columns() : byRank.begin()->second;
}

} // namespace banditlab
