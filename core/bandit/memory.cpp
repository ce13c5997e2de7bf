#include "core/bandit/memory.h"

#include <algorithm>
#include <cmath>

#include "core/base/overloaded.h"

namespace banditlab {
namespace {

// An outcome whose weight has decayed below this is forgotten.
constexpr double faintest = 1e-100;

void fade(const Decay& decay, Outcome outcome, Evidence& evidence, std::span<const VariantId> live) {
    if (decay.clock == Clock::Variant)
        evidence.scale(evidence.cell(outcome), decay.rate);
    else
        for (const VariantId variant : live) evidence.scale(evidence.cell(variant, outcome.run()), decay.rate);
}

} // namespace

void Memory::learn(std::span<const Outcome> outcomes, Evidence& evidence, std::span<const VariantId> live) {
    std::visit(Overloaded{[&](const RememberAll&) {
                              for (const Outcome outcome : outcomes) evidence.add(outcome);
                          },
                          [&](const Decay decay) {
                              for (const Outcome outcome : outcomes) {
                                  if (outcome.kind() != Outcome::Opening) fade(decay, outcome, evidence, live);
                                  evidence.add(outcome);
                              }
                          },
                          [&](const Window& window) { learn(window, outcomes, evidence); },
                          [&](const TimeWindow&) { learnByUser(outcomes, evidence); }},
               rule_);
}

// How many of the latest outcomes can matter. Reading the whole past at every change of rule would take time
// that grows with the square of the run.
std::size_t Memory::reachInto(const OutcomeLog& log, std::size_t variants) const {
    const auto reach = [variants](Clock clock, double outcomes) {
        // On its own clock a starved variant's outcomes may be of any age. Opening evidence takes up no room.
        const bool whole = clock == Clock::Variant || outcomes >= OutcomeLog::capacity;
        return whole ? OutcomeLog::capacity : static_cast<std::size_t>(outcomes) + 1 + variants;
    };
    return std::visit(
        Overloaded{
            [](const RememberAll&) { return OutcomeLog::capacity; },
            [&](const Decay& decay) { return reach(decay.clock, 1 - std::log2(faintest) * decay.halfLife()); },
            [&](const Window& window) { return reach(window.clock, static_cast<double>(window.size)); },
            [&](const TimeWindow&) { return log.countSince(oldestUser_); }},
        rule_);
}

void Memory::relearn(const OutcomeLog& log, Evidence& evidence) {
    const std::vector<Outcome> past = log.latest(reachInto(log, evidence.cells() / evidence.runs()));
    const auto* decay = std::get_if<Decay>(&rule_);
    if (decay == nullptr) {
        learn(past, evidence, {});
        return;
    }
    // Newest first, each outcome's weight is known at once, and no other variant needs touching.
    std::vector<double> weights(evidence.cells(), 1.0);
    for (std::size_t i = past.size(); i-- > 0;) {
        double& weight = weights[decay->clock == Clock::Variant ? evidence.cell(past[i]) : 0];
        if (weight < faintest) continue;
        evidence.add(past[i], weight);
        if (past[i].kind() != Outcome::Opening) weight *= decay->rate;
    }
}

void Memory::learn(const Window& window, std::span<const Outcome> outcomes, Evidence& evidence) {
    const bool own = window.clock == Clock::Variant;
    windows_.resize(own ? evidence.cells() : evidence.runs());
    for (const Outcome outcome : outcomes) {
        auto& [marks, kept] = windows_[own ? evidence.cell(outcome) : outcome.run()];
        marks.emplace_back(outcome);
        evidence.add(outcome);
        if (outcome.kind() != Outcome::Opening) ++kept;
        for (; kept >= window.size; marks.pop_front()) {
            const Outcome oldest = marks.front().in(outcome.run());
            if (oldest.kind() != Outcome::Opening && kept == window.size) break;
            if (oldest.kind() != Outcome::Opening) --kept;
            evidence.add(oldest, -1);
        }
    }
}

void Memory::learnByUser(std::span<const Outcome> outcomes, Evidence& evidence) {
    for (const Outcome outcome : outcomes) {
        if (outcome.user() < oldestUser_) continue;
        evidence.add(outcome);
        if (outcome.kind() == Outcome::Opening) {
            openings_.insert(std::ranges::upper_bound(openings_, outcome.user(), {}, &Outcome::user), outcome);
            continue;
        }
        const std::size_t row = (outcome.user() - oldestUser_) * evidence.runs();
        if (byUser_.size() <= row) byUser_.resize(row + evidence.runs());
        byUser_[row + outcome.run()] = Mark(outcome);
    }
}

void Memory::forgetBefore(UserCount user, Evidence& evidence) {
    for (; oldestUser_ < user && !byUser_.empty(); ++oldestUser_) {
        for (std::size_t run = 0; run < evidence.runs(); ++run) {
            if (byUser_.front().code != 0) evidence.add(byUser_.front().in(run), -1);
            byUser_.pop_front();
        }
    }
    oldestUser_ = std::max(oldestUser_, user);
    for (; !openings_.empty() && openings_.front().user() < user; openings_.pop_front())
        evidence.add(openings_.front(), -1);
}

std::size_t Memory::bytes() const {
    constexpr std::size_t emptyDeque = 600;
    std::size_t total = byUser_.size() * sizeof(Mark);
    for (const auto& kept : windows_) total += emptyDeque + kept.marks.size() * sizeof(Mark);
    return total;
}

} // namespace banditlab
