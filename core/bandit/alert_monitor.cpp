#include "core/bandit/alert_monitor.h"

#include <algorithm>
#include <cmath>

#include "core/numeric/running_mean.h"

namespace banditlab {
namespace {

constexpr UserCount recentUsers = 1'000;
constexpr double dominantShare = 0.95;
constexpr double rigidOutcomes = 10'000;
constexpr double rigidMargin = 0.01; // half the 95% interval, relative to the rate
constexpr double stuckShare = 0.01;
constexpr UserCount fewestStuck = 10;
constexpr double fewestToCompare = 30;

// The G-test: twice the log likelihood ratio of "these two have different rates" over "they have the same".
double disagreement(Counts first, Counts second) {
    const double pooled = (first + second).rate();
    const auto term = [](double seen, double expected) {
        return seen > 0 ? seen * std::log(seen / expected) : 0;
    };
    const auto against = [&](Counts part) {
        return term(part.conversions, part.visitors * pooled) +
               term(part.failures(), part.visitors * (1 - pooled));
    };
    return 2 * (against(first) + against(second));
}

// Whether the belief still lags well behind the outcomes, on the side of what was believed before.
bool lags(Beta belief, Counts outcomes, Counts before) {
    constexpr double deviations = 2.5;
    const double gap = outcomes.rate() - belief.mean();
    return gap * (outcomes.rate() - before.rate()) > 0 &&
           gap * gap > deviations * deviations * belief.variance() * (1 + belief.weight() / outcomes.visitors);
}

std::optional<Alert> findRigidity(const Reading& now) {
    const VariantReading& shown = *std::ranges::max_element(now.variants, {}, &VariantReading::visitors);
    if (shown.remembered.visitors < rigidOutcomes ||
        z95 * std::sqrt(shown.posterior.variance()) > rigidMargin * shown.posterior.mean())
        return std::nullopt;
    return Alert{Alert::Kind::Rigid, shown.id, shown.remembered.visitors};
}

std::optional<Alert> findStuck(const Reading& now) {
    UserCount stuck = 0;
    for (const VariantReading& variant : now.variants) stuck += variant.stuck;
    const double share = static_cast<double>(stuck) / static_cast<double>(now.users);
    if (stuck < fewestStuck || share < stuckShare) return std::nullopt;
    return Alert{Alert::Kind::Stuck, std::nullopt, static_cast<double>(stuck), share};
}

} // namespace

UserCount AlertMonitor::interval(std::size_t liveVariants) {
    // A reading's cost grows with the variants, so many variants are read less often.
    constexpr UserCount shortest = 250;
    constexpr std::size_t variantsPerStep = 32;
    return shortest * static_cast<UserCount>(1 + liveVariants / variantsPerStep);
}

// Each earlier reading splits a variant's outcomes into what was believed then and what came after.
std::vector<Alert> AlertMonitor::findDrift(const Reading& now) const {
    // Every look is another chance of a false alarm, so the bar rises with their number.
    constexpr double barForOneLook = 7;
    constexpr std::int64_t fewestLooksAllowedFor = 100;
    const auto looks = static_cast<double>(std::max(checks_, fewestLooksAllowedFor) * now.variants.size());
    const double bar = barForOneLook + 2 * std::log(looks);
    std::vector<Alert> found;
    for (const VariantReading& variant : now.variants) {
        double strongest = bar;
        std::optional<Alert> alert;
        for (const auto& [number, earlier] : past_) {
            const VariantReading* then = earlier.find(variant.id);
            if (then == nullptr || then->remembered.visitors < fewestToCompare) continue;
            const Counts recent = variant.seen - then->seen;
            // Once the posterior has caught up, there is nothing left to warn of.
            if (recent.visitors < fewestToCompare || !lags(variant.posterior, recent, then->remembered))
                continue;
            const double strength = disagreement(then->remembered, recent);
            if (strength <= strongest) continue;
            strongest = strength;
            alert = {Alert::Kind::Drift, variant.id, recent.visitors, recent.rate(), then->remembered.rate()};
        }
        if (alert) found.push_back(*alert);
    }
    return found;
}

std::optional<Alert> AlertMonitor::findDominance(const Reading& now) const {
    const auto tooYoung = std::ranges::find_if(
        past_, [&](const auto& entry) { return entry.second.users > now.users - recentUsers; });
    if (tooYoung == past_.begin() || now.variants.size() < 2) return std::nullopt;
    const Reading& earlier = std::prev(tooYoung)->second;
    const auto users = static_cast<double>(now.users - earlier.users);
    for (const VariantReading& variant : now.variants) {
        const VariantReading* then = earlier.find(variant.id);
        const double share = (variant.visitors() - (then ? then->visitors() : 0)) / users;
        if (share > dominantShare) return Alert{Alert::Kind::Dominant, variant.id, users, share};
    }
    return std::nullopt;
}

std::optional<Alert> AlertMonitor::findStall(const Reading& now, UserCount batch) {
    const bool arrived = std::ranges::any_of(now.variants, [&](const VariantReading& variant) {
        const VariantReading* then = past_.empty() ? nullptr : past_.rbegin()->second.find(variant.id);
        return variant.seen.visitors > (then ? then->seen.visitors : 0);
    });
    if (arrived) lastArrival_ = now.users;
    if (now.users - lastArrival_ < recentUsers + batch) return std::nullopt;
    return Alert{Alert::Kind::Stalled, std::nullopt, static_cast<double>(now.users - lastArrival_)};
}

// The nth reading stays for four times n's lowest set bit, so older readings lie further apart.
void AlertMonitor::remember(const Reading& now) {
    ++checks_;
    past_.emplace(checks_, now);
    const std::int64_t lowestSetBit = checks_ & -checks_;
    past_.erase(checks_ - 4 * lowestSetBit);
}

void AlertMonitor::check(const Reading& reading, UserCount batch) {
    std::vector<Alert> found = findDrift(reading);
    for (const auto& alert :
         {findStall(reading, batch), findDominance(reading), findStuck(reading), findRigidity(reading)})
        if (alert) found.push_back(*alert);
    remember(reading);

    for (Alert& alert : found) {
        const auto before = alerts_.find({alert.kind, alert.variant});
        const bool goesOn = before != alerts_.end() && !before->second.until;
        alert.since = goesOn ? before->second.since : reading.users;
    }
    // All are closed, and those that were found again replace their own.
    for (auto& [key, alert] : alerts_) alert.until = alert.until.value_or(reading.users);
    for (const Alert& alert : found) alerts_[{alert.kind, alert.variant}] = alert;
}

std::size_t AlertMonitor::bytes() const {
    return past_.empty() ? 0 : past_.size() * past_.rbegin()->second.variants.size() * sizeof(VariantReading);
}

std::vector<Alert> AlertMonitor::alerts() const {
    std::vector<Alert> all;
    all.reserve(alerts_.size());
    for (const auto& [key, alert] : alerts_) all.push_back(alert);
    return all;
}

} // namespace banditlab
