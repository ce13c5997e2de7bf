#include "core/report/charted_variants.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/base/number_text.h"

namespace banditlab {

std::string subsetCaption(std::size_t variants) {
    return "The leading " + std::to_string(mostChartedVariants) + " of " +
           counted(static_cast<double>(variants), "variant");
}

std::vector<std::size_t> byChance(const Analysis& analysis) {
    std::vector<std::size_t> order(analysis.variants.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t i) { return analysis.variants[i].judgedChance(); });
    return order;
}

std::vector<std::size_t> variantsThatMatter(const Analysis& analysis, std::size_t most) {
    double visitors = 1;
    for (const VariantFigures& variant : analysis.variants) visitors += variant.totals.users;
    std::vector<std::size_t> order = byChance(analysis);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) {
        const bool known =
            !analysis.leaderHasData() && hasEnoughData(analysis.variants[i].evidence, analysis.metric);
        const bool needed = i == analysis.control || i == analysis.leader || i == analysis.leaderWithData;
        const double weight =
            analysis.variants[i].judgedChance() + analysis.variants[i].totals.users / visitors;
        return std::tuple(needed, known, weight);
    });
    order.resize(std::min(most, order.size()));
    std::ranges::sort(order);
    return order;
}

std::optional<std::size_t> colourOf(const std::vector<std::size_t>& charted, std::size_t variant) {
    const auto found = std::ranges::find(charted, variant);
    return found != charted.end() ? std::optional<std::size_t>(found - charted.begin()) : std::nullopt;
}

} // namespace banditlab
