#include "core/bandit/beliefs.h"

namespace banditlab {

Beliefs::Beliefs(std::size_t runs, Log log) : evidence_(runs), logs_(log == Log::Keep ? runs : 0) {}

VariantId Beliefs::addVariant(Beta prior, Counts opening, UserCount user) {
    const auto variant = static_cast<VariantId>(priors_.size());
    priors_.emplace_back();
    live_.push_back(variant);
    evidence_.addVariant(opening);
    seen_.resize(evidence_.cells());
    unsettled_.resize(evidence_.cells());
    setPrior(variant, prior);
    if (opening.visitors > 0)
        for (std::size_t run = 0; run < evidence_.runs(); ++run)
            learn(std::array{Outcome(user, run, variant, Outcome::Opening)});
    return variant;
}

void Beliefs::removeVariant(VariantId variant) {
    std::erase(live_, variant);
}

void Beliefs::setPrior(VariantId variant, Beta prior) {
    priors_[variant] = prior;
    for (std::size_t run = 0; run < evidence_.runs(); ++run) refreshPrior(variant, run);
}

// Presumed failures ride on the prior: they are withdrawn when the truth arrives, never forgotten.
void Beliefs::refreshPrior(VariantId variant, std::size_t run) {
    const std::size_t cell = evidence_.cell(variant, run);
    const double presumed = pendingAsFailures_ ? static_cast<double>(unsettled_[cell].pending) : 0;
    evidence_.setPrior(cell, priors_[variant].after({0, presumed}));
}

void Beliefs::countPendingAsFailures(bool count) {
    pendingAsFailures_ = count;
    for (VariantId variant = 0; variant < priors_.size(); ++variant) setPrior(variant, priors_[variant]);
}

void Beliefs::setMemory(const MemoryRule& rule, UserCount oldestUser) {
    memory_ = Memory(rule, oldestUser);
    evidence_.clear();
    if (!std::holds_alternative<RememberAll>(rule)) {
        for (const OutcomeLog& log : logs_) memory_.relearn(log, evidence_);
        return;
    }
    for (VariantId variant = 0; variant < priors_.size(); ++variant) {
        for (std::size_t run = 0; run < evidence_.runs(); ++run) {
            const std::size_t cell = evidence_.cell(variant, run);
            const Counts writtenOff{0, static_cast<double>(unsettled_[cell].writtenOff)};
            evidence_.add(cell, evidence_.opening(variant) + readVariant(variant, run).seen + writtenOff);
        }
    }
}

void Beliefs::learn(std::span<const Outcome> outcomes) {
    memory_.learn(outcomes, evidence_, live_);
    if (!logs_.empty())
        for (const Outcome outcome : outcomes) logs_[outcome.run()].append(outcome);
}

void Beliefs::observe(std::span<const Outcome> outcomes) {
    learn(outcomes);
    for (const Outcome outcome : outcomes) ++seen_[evidence_.cell(outcome)][outcome.kind()];
}

void Beliefs::changePending(std::span<const Outcome> outcomes, int change) {
    for (const Outcome outcome : outcomes) unsettled_[evidence_.cell(outcome)].pending += change;
    if (pendingAsFailures_)
        for (const Outcome outcome : outcomes) refreshPrior(outcome.variant(), outcome.run());
}

void Beliefs::expect(std::span<const Outcome> outcomes) {
    changePending(outcomes, 1);
}

void Beliefs::arrive(std::span<const Outcome> outcomes) {
    changePending(outcomes, -1);
    observe(outcomes);
}

void Beliefs::lose(std::span<const Outcome> outcomes) {
    changePending(outcomes, -1);
    for (const Outcome outcome : outcomes) {
        Unsettled& unsettled = unsettled_[evidence_.cell(outcome)];
        ++unsettled.stuck;
        if (!pendingAsFailures_) continue;
        ++unsettled.writtenOff;
        learn(std::array{Outcome(outcome.user(), outcome.run(), outcome.variant(), Outcome::Failure)});
    }
}

VariantReading Beliefs::readVariant(VariantId variant, std::size_t run) const {
    const std::size_t cell = evidence_.cell(variant, run);
    const auto [failures, conversions] = seen_[cell];
    return {.id = variant,
            .seen = {static_cast<double>(conversions), static_cast<double>(conversions + failures)},
            .pending = unsettled_[cell].pending,
            .stuck = unsettled_[cell].stuck,
            .remembered = evidence_.remembered(cell),
            .posterior = evidence_.posterior(cell)};
}

Reading Beliefs::read(std::size_t run, UserCount users) const {
    Reading reading{users, {}};
    reading.variants.reserve(live_.size());
    for (const VariantId variant : live_) reading.variants.push_back(readVariant(variant, run));
    return reading;
}

std::size_t Beliefs::bytes() const {
    constexpr std::size_t perCell = 128;
    std::size_t total = memory_.bytes() + perCell * evidence_.cells();
    for (const OutcomeLog& log : logs_) total += log.bytes();
    return total;
}

} // namespace banditlab
