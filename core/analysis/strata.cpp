#include "core/analysis/strata.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "core/analysis/quasi_variances.h"
#include "core/numeric/chi_square.h"

namespace banditlab {
namespace {

// Above this many variants, the matrix of who met whom is too large to invert at once.
constexpr std::size_t mostForMatrix = 400;
constexpr double sharesMovePValue = 0.001;
constexpr double rateMovesPValue = 0.01;
constexpr double leastEffectiveEvents = 1e3 * faintLink; // less is the faint link alone, and no evidence
constexpr double fewestExpectedEvents = 5; // below this, Pearson's statistic is far from chi-square
constexpr double leastVariance = 0.01;     // of a count, over its mean: a fitted rate can reach 1

} // namespace

Strata::Strata(std::span<const Dataset::Cell> cells, std::size_t variants) : totals_(variants) {
    Totals all;
    for (const Dataset::Cell& cell : cells) all += cell.totals;
    countsFailures_ = all.sum > all.users - all.sum;

    std::map<std::pair<Dataset::Index, Dataset::Index>, std::vector<Entry>> grouped;
    for (const auto& [variant, period, segment, totals] : cells) {
        const double events = countsFailures_ ? std::max(0.0, totals.users - totals.sum) : totals.sum;
        if (totals.users > 0) grouped[{segment, period}].push_back({variant, events, totals.users});
    }
    for (auto& [key, entries] : grouped) add({key.second, key.first, std::move(entries)});
}

void Strata::add(Stratum stratum) {
    for (const Entry& entry : stratum.entries) {
        stratum.events += entry.events;
        stratum.visitors += entry.visitors;
        totals_[entry.variant].events += entry.events;
        totals_[entry.variant].visitors += entry.visitors;
    }
    visitors_ += stratum.visitors;
    if (stratum.entries.size() > 1) {
        sharedEvents_ += Totals::ofRate(stratum.events, stratum.visitors);
        if (stratum.events > 0) shared_.push_back(strata_.size());
    }
    strata_.push_back(std::move(stratum));
}

Strata Strata::lagged(double lag) const {
    struct Latest {
        Dataset::Index segment = 0;
        Dataset::Index period = 0;
        double exposure = 0;
    };
    std::vector<Latest> latest(totals_.size());
    Strata result;
    result.totals_.resize(totals_.size());
    for (const Stratum& stratum : strata_) {
        std::vector<Entry> entries = stratum.entries;
        double sum = 0;
        for (Entry& entry : entries) {
            Latest& last = latest[entry.variant];
            const double carried = last.segment == stratum.segment
                                       ? last.exposure * std::pow(lag, stratum.period - last.period)
                                       : 0;
            last = {stratum.segment, stratum.period, carried + (1 - lag) * entry.visitors};
            if (countsFailures_) entry.events = entry.visitors - entry.events;
            entry.visitors = last.exposure;
            sum += last.exposure;
        }
        // Only the shares matter to the comparison. Keeping the visitors keeps the rates at those observed.
        for (Entry& entry : entries) entry.visitors *= stratum.visitors / sum;
        result.add({stratum.period, stratum.segment, std::move(entries)});
    }
    return result;
}

bool Strata::sharesMove() const {
    double statistic = -visitors_;
    for (const Stratum& stratum : strata_)
        for (const Entry& entry : stratum.entries)
            statistic += entry.visitors * entry.visitors * visitors_ /
                         (stratum.visitors * totals_[entry.variant].visitors);
    const auto seen = std::ranges::count_if(totals_, [](const Entry& total) { return total.visitors > 0; });
    return chiSquarePValue(statistic, static_cast<double>((seen - 1) * (std::ssize(strata_) - 1))) <
           sharesMovePValue;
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
    return chiSquarePValue(statistic, static_cast<double>(strata_.size()) - 1) < rateMovesPValue;
}

double Strata::Stratum::level(const std::vector<double>& ratios) const {
    double weighted = 0;
    for (const Entry& entry : entries) weighted += entry.visitors * ratios[entry.variant];
    return events / weighted;
}

// The model is rate = the stratum's level x the variant's ratio. Levels and ratios are fitted in turn, until
// each stratum and each variant has the events that it should.
std::vector<double> Strata::fitRatios() const {
    std::vector<double> events(totals_.size());
    std::size_t entries = 1;
    for (const std::size_t place : shared_) {
        for (const Entry& entry : strata_[place].entries) events[entry.variant] += entry.events;
        entries += strata_[place].entries.size();
    }

    std::vector<double> ratios(totals_.size(), 1);
    std::vector<double> exposure(totals_.size());
    // It converges slowly where variants seldom met, so the rounds are bounded by a budget of work.
    constexpr std::size_t entriesToVisit = 100'000'000;
    constexpr double settled = 1e-10;
    const std::size_t mostRounds = std::clamp<std::size_t>(entriesToVisit / entries, 50, 20'000);
    double change = 1;
    for (std::size_t round = 0; round < mostRounds && change > settled; ++round) {
        std::ranges::fill(exposure, 0);
        for (const std::size_t place : shared_) {
            const double level = strata_[place].level(ratios);
            for (const Entry& entry : strata_[place].entries) exposure[entry.variant] += entry.visitors * level;
        }
        change = 0;
        for (std::size_t i = 0; i < ratios.size(); ++i)
            if (exposure[i] > 0) {
                const double next = events[i] / exposure[i];
                change = std::max(change, std::abs(ratios[i] - next));
                ratios[i] = next;
            }
    }
    return ratios;
}

Strata::Fit Strata::fit() const {
    const std::vector<double> ratios = fitRatios();
    Fit fit;
    double meanLevel = 0;
    for (const std::size_t place : shared_) {
        const Stratum& stratum = strata_[place];
        const double level = stratum.level(ratios);
        meanLevel += level * stratum.visitors / sharedEvents_.users;
        for (const auto& [variant, events, visitors] : stratum.entries)
            if (events > 0)
                fit.deviance += 2 * events * std::log(events / (visitors * level * ratios[variant]));
    }
    // Yes or no varies less than a Poisson count does.
    if (!shared_.empty()) fit.deviance /= std::max(leastVariance, 1 - sharedEvents_.mean());
    for (const double ratio : ratios) {
        const double rate = std::min(1.0, ratio * meanLevel);
        fit.rates.push_back(countsFailures_ ? 1 - rate : rate);
    }
    return fit;
}

Strata::Misfit Strata::misfitOfPeriods() const {
    struct Residual {
        double events = 0;
        double expected = 0;
        double variance = 0;
    };
    const std::vector<double> ratios = fitRatios();
    std::map<Dataset::Index, std::map<Dataset::Index, Residual>> periods;
    for (const std::size_t place : shared_) {
        const Stratum& stratum = strata_[place];
        const double level = stratum.level(ratios);
        for (const auto& [variant, events, visitors] : stratum.entries) {
            const double rate = level * ratios[variant];
            Residual& residual = periods[stratum.period][variant];
            residual.events += events;
            residual.expected += visitors * rate;
            residual.variance += visitors * rate * std::max(leastVariance, 1 - rate);
        }
    }

    Misfit misfit;
    std::set<Dataset::Index> variants;
    for (auto& [period, residuals] : periods) {
        std::erase_if(residuals,
                      [](const auto& entry) { return entry.second.expected < fewestExpectedEvents; });
        if (residuals.size() < 2) continue;
        for (const auto& [variant, residual] : residuals) {
            misfit.statistic += std::pow(residual.events - residual.expected, 2) / residual.variance;
            variants.insert(variant);
        }
        misfit.freedom += static_cast<double>(residuals.size() - 1);
    }
    if (!variants.empty()) misfit.freedom -= static_cast<double>(variants.size() - 1);
    return misfit;
}

// How many events' worth of evidence each variant has, were all equal. Two variants inform each other only as
// far as they shared strata.
std::vector<double> Strata::effectiveEvents() const {
    const std::size_t count = totals_.size();
    const bool byPairs = count <= mostForMatrix;
    std::vector<double> events(count, faintLink);
    Information information(byPairs ? count : 0, std::vector<double>(count));
    for (const std::size_t place : shared_) {
        const Stratum& stratum = strata_[place];
        const double rate = stratum.events / stratum.visitors;
        for (const Entry& entry : stratum.entries) {
            const double expected = rate * entry.visitors;
            if (!byPairs) { // its information against all the others together
                events[entry.variant] += expected * (1 - entry.visitors / stratum.visitors);
                continue;
            }
            events[entry.variant] += expected;
            information[entry.variant][entry.variant] += expected;
            for (const Entry& other : stratum.entries)
                information[entry.variant][other.variant] -= expected * other.visitors / stratum.visitors;
        }
    }
    return byPairs ? quasiPrecisions(information, events) : events;
}

std::vector<Totals> Strata::adjustedTotals() const {
    std::vector<Totals> adjusted(totals_.size());
    if (shared_.empty()) return adjusted;
    const std::vector<double> rates = fit().rates;
    const std::vector<double> events = effectiveEvents();
    for (std::size_t i = 0; i < adjusted.size(); ++i) {
        const double visitors = events[i] > leastEffectiveEvents ? events[i] / sharedEvents_.mean() : 0;
        adjusted[i] = Totals::ofRate(visitors * rates[i], visitors);
    }
    return adjusted;
}

} // namespace banditlab
