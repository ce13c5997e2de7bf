#pragma once

#include <optional>

#include "core/analysis/dataset.h"

// Which variants take part in a verdict. One about which next to nothing is known has a wide posterior, and so
// would lead, or keep the real winner from its threshold, through ignorance alone.
namespace banditlab {

enum class Eligibility {
    Judged,
    NoVisitors,
    FewVisitors, ///< under `fewestVisitorsJudged`, while another has `dwarfingFactor` times as many
    Apart,       ///< it has no period in common with the judged variants
    Retired      ///< from a test on the server
};

inline constexpr double fewestVisitorsJudged = 100;
inline constexpr double dwarfingFactor = 20;

/// By variant. Where groups of variants never ran together, the group with most visitors is judged.
std::vector<Eligibility> judgeVariants(std::span<const Dataset::Cell> cells, std::size_t variants,
                                       std::span<const std::size_t> retired = {});

/// The judged variants, as an experiment of their own in which they are numbered from 0.
class JudgedVariants {
public:
    explicit JudgedVariants(std::span<const Eligibility> eligibility);

    std::size_t size() const { return variants_.size(); }
    /// Its number among all the variants.
    std::size_t operator[](std::size_t place) const { return variants_[place]; }
    std::optional<std::size_t> placeOf(std::size_t variant) const;

    /// Theirs, out of one value for every variant.
    template <class Value>
    std::vector<Value> pick(const std::vector<Value>& all) const {
        std::vector<Value> own;
        for (const std::size_t variant : variants_) own.push_back(all[variant]);
        return own;
    }
    std::vector<Dataset::Cell> cellsOf(std::span<const Dataset::Cell> cells) const;

private:
    std::vector<std::size_t> variants_; ///< ascending
};

} // namespace banditlab
