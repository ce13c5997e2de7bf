#include "core/analysis/judging.h"

#include <algorithm>
#include <map>

#include <boost/pending/disjoint_sets.hpp>

namespace banditlab {
namespace {

void setAsideThoseApart(std::span<const Dataset::Cell> cells, const std::vector<Totals>& totals,
                        std::vector<Eligibility>& eligibility) {
    const JudgedVariants candidates(eligibility);
    if (candidates.size() < 2) return;
    boost::disjoint_sets_with_storage<> groups(candidates.size());
    std::map<Dataset::Index, std::size_t> firstInPeriod;
    for (const Dataset::Cell& cell : candidates.cellsOf(cells)) {
        if (cell.totals.users <= 0) continue;
        const std::size_t place = cell.variant;
        firstInPeriod.try_emplace(cell.period, place);
        groups.union_set(place, firstInPeriod[cell.period]);
    }

    struct Group {
        int variants = 0;
        double visitors = 0;
    };
    std::vector<Group> sizes(candidates.size());
    for (std::size_t place = 0; place < candidates.size(); ++place) {
        Group& group = sizes[groups.find_set(place)];
        ++group.variants;
        group.visitors += totals[candidates[place]].users;
    }
    const auto compared = [](const Group& group) { return group.variants > 1 ? group.visitors : 0; };
    const Group* largest = &*std::ranges::max_element(sizes, {}, compared);
    for (std::size_t place = 0; place < candidates.size(); ++place)
        if (&sizes[groups.find_set(place)] != largest || largest->variants < 2)
            eligibility[candidates[place]] = Eligibility::Apart;
}

} // namespace

std::vector<Eligibility> judgeVariants(std::span<const Dataset::Cell> cells, std::size_t variants,
                                       std::span<const std::size_t> retired) {
    std::vector<Totals> totals = sumByVariant(cells, variants);
    for (const std::size_t variant : retired) totals[variant] = {}; // so that it dwarfs no other
    double most = 0;
    for (const Totals& total : totals) most = std::max(most, total.users);
    std::vector eligibility(variants, Eligibility::Judged);
    for (std::size_t i = 0; i < variants; ++i) {
        const double visitors = totals[i].users;
        if (visitors <= 0)
            eligibility[i] = Eligibility::NoVisitors;
        else if (visitors < fewestVisitorsJudged && most >= dwarfingFactor * visitors)
            eligibility[i] = Eligibility::FewVisitors;
    }
    for (const std::size_t variant : retired) eligibility[variant] = Eligibility::Retired;
    setAsideThoseApart(cells, totals, eligibility);
    return eligibility;
}

JudgedVariants::JudgedVariants(std::span<const Eligibility> eligibility) {
    for (std::size_t i = 0; i < eligibility.size(); ++i)
        if (eligibility[i] == Eligibility::Judged) variants_.push_back(i);
}

std::optional<std::size_t> JudgedVariants::placeOf(std::size_t variant) const {
    const auto found = std::ranges::lower_bound(variants_, variant);
    if (found == variants_.end() || *found != variant) return std::nullopt;
    return found - variants_.begin();
}

std::vector<Dataset::Cell> JudgedVariants::cellsOf(std::span<const Dataset::Cell> cells) const {
    std::vector<Dataset::Cell> own;
    for (const Dataset::Cell& cell : cells)
        if (const auto place = placeOf(cell.variant))
            own.emplace_back(cell).variant = static_cast<Dataset::Index>(*place);
    return own;
}

} // namespace banditlab
