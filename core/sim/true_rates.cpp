#include "core/sim/true_rates.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace banditlab {

double TrueRates::Ramp::at(UserCount user) const {
    if (user >= start + length) return to;
    return from + (to - from) * static_cast<double>(user - start) / static_cast<double>(length);
}

void TrueRates::add(double rate) {
    ramps_.push_back({rate, rate});
    rates_.push_back(rate);
}

void TrueRates::rampTo(VariantId variant, double rate, UserCount user, UserCount over) {
    ramps_[variant] = {ramps_[variant].at(user), rate, user, over};
    settlesAt_ = std::max(settlesAt_, user + over);
}

void TrueRates::shift(VariantId variant, double by, UserCount user, UserCount over) {
    rampTo(variant, std::clamp(ramps_[variant].to + by, 0.0, 1.0), user, over);
}

void TrueRates::setCycles(const Cycles& cycles, const Agent& agent) {
    waves_.clear();
    for (const auto& [name, amplitude, periodDays] : cycles) {
        const std::optional<VariantId> variant = name ? agent.find(*name) : std::nullopt;
        if (variant || !name) waves_.push_back({variant, amplitude, periodDays});
    }
}

void TrueRates::update(UserCount user, std::span<const VariantId> live, const Calendar& calendar) {
    for (const VariantId variant : live) rates_[variant] = ramps_[variant].at(user);
    double shared = 0;
    const double day = waves_.empty() ? 0 : calendar.dayAt(static_cast<double>(user));
    for (const Wave& wave : waves_) {
        const double height = wave.amplitude * std::sin(2 * std::numbers::pi * day / wave.periodDays);
        if (!wave.variant)
            shared += height;
        else if (std::ranges::binary_search(live, *wave.variant))
            rates_[*wave.variant] += height;
    }
    best_ = 0;
    for (const VariantId variant : live) {
        rates_[variant] = std::clamp(rates_[variant] + shared, 0.0, 1.0);
        best_ = std::max(best_, rates_[variant]);
    }
}

} // namespace banditlab
