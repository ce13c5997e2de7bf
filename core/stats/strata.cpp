#include "core/stats/strata.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "core/stats/chi_square.h"

namespace banditlab {
namespace {

// Above this many variants, the matrix of who met whom is too large to invert at once.
constexpr std::size_t mostForMatrix = 400;
constexpr double faintLink = 1e-6; // keeps variants that never met a finite, vast distance apart

using Matrix = std::vector<std::vector<double>>;

// Gauss-Jordan. The matrix is diagonally dominant, so it needs no pivoting.
void invert(Matrix& matrix) {
    for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
        std::vector<double>& row = matrix[pivot];
        const double scale = 1 / std::exchange(row[pivot], 1);
        for (double& value : row) value *= scale;
        for (std::vector<double>& other : matrix) {
            if (&other == &row) continue;
            const double factor = std::exchange(other[pivot], 0);
            for (std::size_t i = 0; i < row.size(); ++i) other[i] -= factor * row[i];
        }
    }
}

// Each variant needs a variance of its own, since the posteriors are independent. Starting from `variances`,
// this raises them until every pair's sum covers the true variance of that pair's difference. The best
// measured variants are settled first, so that one late arrival does not blur the rest.
void coverEveryPair(Matrix information, std::vector<double>& variances) {
    std::vector<std::size_t> order(variances.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return information[i][i]; });
    for (std::size_t i = 0; i < order.size(); ++i) information[i][i] += faintLink;
    information[order[0]][order[0]] *= 2; // pins the scale, which no difference depends on
    invert(information);
    const auto between = [&](std::size_t a, std::size_t b) {
        return information[a][a] + information[b][b] - 2 * information[a][b];
    };

    variances[order[0]] *=
        std::max(1.0, between(order[0], order[1]) / (variances[order[0]] + variances[order[1]]));
    for (std::size_t later = 1; later < order.size(); ++later)
        for (std::size_t earlier = 0; earlier < later; ++earlier)
            variances[order[later]] = std::max(
                variances[order[later]], between(order[later], order[earlier]) - variances[order[earlier]]);
}

} // namespace

Strata::Strata(std::span<const Dataset::Cell> cells, std::size_t variants) : totals_(variants) {
    Counts all;
    for (const Dataset::Cell& cell : cells) all = all + cell.counts;
    visitors_ = all.visitors;
    countsFailures_ = all.conversions > all.failures();

    std::map<std::pair<Dataset::Index, Dataset::Index>, Stratum> grouped;
    for (const auto& [variant, period, segment, counts] : cells) {
        if (counts.visitors <= 0) continue;
        const Entry entry{variant, countsFailures_ ? std::max(0.0, counts.failures()) : counts.conversions,
                          counts.visitors};
        Stratum& stratum = grouped[{period, segment}];
        stratum.entries.push_back(entry);
        stratum.events += entry.events;
        stratum.visitors += entry.visitors;
        totals_[variant] = {variant, totals_[variant].events + entry.events,
                            totals_[variant].visitors + entry.visitors};
    }
    for (auto& [key, stratum] : grouped) strata_.push_back(std::move(stratum));
}

bool Strata::sharesMove() const {
    double statistic = -visitors_;
    for (const Stratum& stratum : strata_)
        for (const Entry& entry : stratum.entries)
            statistic += entry.visitors * entry.visitors * visitors_ /
                         (stratum.visitors * totals_[entry.variant].visitors);
    const auto seen = std::ranges::count_if(totals_, [](const Entry& total) { return total.visitors > 0; });
    return chiSquarePValue(statistic, static_cast<double>((seen - 1) * (std::ssize(strata_) - 1))) < 0.001;
}

bool Strata::rateMoves() const {
    double statistic = 0;
    for (const Stratum& stratum : strata_) {
        double expected = 0;
        double variance = 0;
        for (const Entry& entry : stratum.entries) {
            const double rate = totals_[entry.variant].events / totals_[entry.variant].visitors;
            expected += entry.visitors * rate;
            variance += entry.visitors * rate * (1 - rate);
        }
        if (variance > 0) statistic += std::pow(stratum.events - expected, 2) / variance;
    }
    return chiSquarePValue(statistic, static_cast<double>(strata_.size()) - 1) < 0.01;
}

// The model is rate = the stratum's level x the variant's ratio. Levels and ratios are fitted in turn, until
// each stratum and each variant has the events that it should.
Strata::Fit Strata::fitRates(std::span<const Stratum> shared) const {
    std::vector<double> events(totals_.size());
    Counts all;
    std::size_t entries = 0;
    for (const Stratum& stratum : shared) {
        for (const Entry& entry : stratum.entries) events[entry.variant] += entry.events;
        all = all + Counts{stratum.events, stratum.visitors};
        entries += stratum.entries.size();
    }

    std::vector<double> ratios(totals_.size(), 1);
    double meanLevel = 0;
    double change = 1;
    for (std::size_t rounds = std::clamp<std::size_t>(100'000'000 / entries, 50, 20'000);
         rounds > 0 && change > 1e-10; --rounds) {
        std::vector<double> exposure(totals_.size());
        meanLevel = 0;
        for (const Stratum& stratum : shared) {
            double weighted = 0;
            for (const Entry& entry : stratum.entries) weighted += entry.visitors * ratios[entry.variant];
            const double level = stratum.events > 0 ? stratum.events / weighted : 0;
            for (const Entry& entry : stratum.entries) exposure[entry.variant] += entry.visitors * level;
            meanLevel += level * stratum.visitors / all.visitors;
        }
        change = 0;
        for (std::size_t i = 0; i < ratios.size(); ++i)
            if (exposure[i] > 0) {
                const double next = events[i] / exposure[i];
                change = std::max(change, std::abs(std::exchange(ratios[i], next) - next));
            }
    }
    for (double& ratio : ratios) ratio = std::min(1.0, ratio * meanLevel);
    return {ratios, all.rate()};
}

// How many events' worth of evidence each variant has, were all equal. Two variants inform each other only as
// far as they shared strata.
std::vector<double> Strata::effectiveEvents(std::span<const Stratum> shared) const {
    const std::size_t count = totals_.size();
    const bool whole = count <= mostForMatrix;
    std::vector<double> expected(count, faintLink);
    Matrix information(whole ? count : 0, std::vector<double>(count));
    for (const Stratum& stratum : shared) {
        const double rate = stratum.events / stratum.visitors;
        for (const Entry& entry : stratum.entries) {
            expected[entry.variant] +=
                rate * entry.visitors * (whole ? 1 : 1 - entry.visitors / stratum.visitors);
            if (!whole) continue;
            information[entry.variant][entry.variant] += rate * entry.visitors;
            for (const Entry& other : stratum.entries)
                information[entry.variant][other.variant] -=
                    rate * entry.visitors * other.visitors / stratum.visitors;
        }
    }
    const auto inverse = [](double value) { return 1 / value; };
    std::ranges::transform(expected, expected.begin(), inverse);
    if (whole) coverEveryPair(std::move(information), expected);
    std::ranges::transform(expected, expected.begin(), inverse);
    return expected;
}

std::vector<Counts> Strata::adjustedCounts() const {
    std::vector<Stratum> shared;
    std::ranges::copy_if(strata_, std::back_inserter(shared),
                         [](const Stratum& stratum) { return stratum.entries.size() > 1; });
    std::vector<Counts> adjusted(totals_.size());
    if (std::ranges::none_of(shared, [](const Stratum& stratum) { return stratum.events > 0; }))
        return adjusted;

    const Fit fit = fitRates(shared);
    const std::vector<double> events = effectiveEvents(shared);
    for (std::size_t i = 0; i < adjusted.size(); ++i) {
        const double visitors = events[i] > 1e3 * faintLink ? events[i] / fit.overall : 0;
        adjusted[i] = {visitors * (countsFailures_ ? 1 - fit.rates[i] : fit.rates[i]), visitors};
    }
    return adjusted;
}

} // namespace banditlab
