#include "core/bandit/agent.h"

#include "core/base/overloaded.h"

namespace banditlab {

Agent::Agent(const ExperimentSpec& spec, const std::vector<Stream>& runs, AfterStop afterStop, Beliefs::Log log)
    : spec_(spec),
      afterStop_(afterStop),
      beliefs_(runs.size(), log),
      chooser_(runs),
      nextAlertCheck_(AlertMonitor::interval(spec.variants.size())),
      decisions_(runs.size()),
      choiceIgnored_(runs.size()) {
    beliefs_.setMemory(spec.memory, 0);
    for (const VariantSpec& variant : spec.variants) join(variant, 0);
    chooser_.configure(spec_.policy, beliefs_, members_);
}

void Agent::apply(const ExperimentChange& change, UserCount user, UserCount oldestUser) {
    std::visit(Overloaded{[&](const AddVariant& add) {
                              spec_.variants.push_back(add.variant);
                              join(add.variant, user);
                          },
                          [&](const RemoveVariant& remove) { leave(remove.name, user); },
                          [&](const Set<Policy>& set) { spec_.policy = set.value; },
                          [&](const Set<MemoryRule>& set) {
                              spec_.memory = set.value;
                              beliefs_.setMemory(set.value, oldestUser);
                          },
                          [&](const Set<Beta>& set) { setPrior(set.value); },
                          [&](const Set<StopRule>& set) { setStopRule(set.value); }},
               change);
    chooser_.configure(spec_.policy, beliefs_, members_);
    // A change before the first user is part of the start.
    if (user == 0) nextAlertCheck_ = AlertMonitor::interval(spec_.variants.size());
}

void Agent::join(const VariantSpec& variant, UserCount user) {
    ids_[variant.name] = beliefs_.addVariant(variant.prior.value_or(spec_.prior), variant.evidence, user);
    members_.push_back({.spec = variant, .joins = user});
}

void Agent::leave(const std::string& variant, UserCount user) {
    const VariantId id = ids_.at(variant);
    spec_.variants.erase(std::ranges::find(spec_.variants, variant, &VariantSpec::name));
    members_[id].leaves = user;
    beliefs_.removeVariant(id);
    for (std::size_t run = 0; run < decisions_.size(); ++run)
        if (decisions_[run].shipped == id) decisions_[run].shipped = variantToShip(beliefs_.read(run, user));
}

void Agent::setPrior(Beta prior) {
    spec_.prior = prior;
    for (VariantId id = 0; id < members_.size(); ++id)
        if (!members_[id].spec.prior) beliefs_.setPrior(id, prior);
}

void Agent::setStopRule(const StopRule& rule) {
    spec_.stop = rule;
    for (std::size_t run = 0; run < decisions_.size(); ++run) {
        if (decisions_[run].isFinal) continue;
        decisions_[run] = {};
        choiceIgnored_[run] = 0;
    }
}

std::optional<VariantId> Agent::find(const std::string& variant) const {
    const auto found = ids_.find(variant);
    return found != ids_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<double> Agent::allocation(UserCount user) const {
    if (!shipped(0)) return chooser_.chances(beliefs_, user);
    std::vector<double> odds(members_.size());
    odds[*shipped(0)] = 1;
    return odds;
}

void Agent::checkAlerts(UserCount batch) {
    monitor_.check(beliefs_.read(0, nextAlertCheck_), batch);
    nextAlertCheck_ += AlertMonitor::interval(spec_.variants.size());
}

bool Agent::checkStop(std::size_t run, UserCount users, double days) {
    if (stop(run)) return false;
    return decide(run, findWinningStop(spec_.stop, beliefs_.read(run, users))) ||
           checkDeadline(run, users, days);
}

bool Agent::checkDeadline(std::size_t run, UserCount users, double days) {
    if (stop(run) || !spec_.stop.isPastDeadline(days)) return false;
    return decide(run, Stop{users, StopCondition::Days, variantToShip(beliefs_.read(run, users))});
}

bool Agent::decide(std::size_t run, const std::optional<Stop>& stop) {
    if (!stop) return false;
    const bool ships = spec_.stop.ship || afterStop_ == AfterStop::Ship;
    decisions_[run] = {.stop = stop,
                       .shipped = ships ? std::optional(stop->leader) : std::nullopt,
                       .isFinal = !spec_.stop.ship};
    choiceIgnored_[run] = ships || afterStop_ == AfterStop::End ? 1 : 0;
    anyShipped_ = anyShipped_ || ships;
    return true;
}

std::size_t Agent::bytes() const {
    constexpr std::size_t perMember = 200;
    return beliefs_.bytes() + perMember * members_.size();
}

} // namespace banditlab
