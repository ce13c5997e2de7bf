#include "core/report/run_summary.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/traffic_share.h"
#include "core/view/value_text.h"

namespace banditlab {
namespace {

std::string users(UserCount count) {
    return counted(static_cast<double>(count), "user");
}

Headline stopHeadline(const RunView& view) {
    const Stop& stop = *view.stop;
    const StopRule& rule = view.experiment.stop;
    const std::string& name = view.nameOf(stop.leader);
    std::string detail =
        fmt::format("It fired when {}.", describe(stop.reason, rule.thresholds.at(stop.reason)));
    if (rule.ship)
        detail += view.now.reading.find(stop.leader)
                      ? fmt::format(" {} is shipped to everyone after that.", name)
                      : fmt::format(" {} was shipped, then removed; the next best took over.", name);
    if (stop.namesWinner())
        return {fmt::format("The stop rule names {} the winner, after {}.", name, users(stop.users)), detail};
    return {fmt::format("The stop rule ran out of time after {}, with no winner.", users(stop.users)), detail};
}

Headline tooLittleData(const RunView& view) {
    const Reading& reading = view.now.reading;
    const auto other = reading.leaderWithData();
    if (!other)
        return {"Too little data to name a leader.",
                fmt::format("No variant has {} conversions to go on.", leastEvidenceToWin)};
    const std::string& unknown = view.nameOf(reading.variants[view.now.standings.leader].id);
    return {fmt::format("{} has too little data. Among the rest, {} leads.", unknown,
                        view.nameOf(reading.variants[*other].id)),
            fmt::format("With under {} conversions, {} looks best only because little is known about it.",
                        leastEvidenceToWin, unknown)};
}

std::string trafficSentence(const RunView& view, const VariantReading& leader, UserCount recentWindow) {
    const std::string overall = percent(leader.visitors() / static_cast<double>(view.now.users()), 0);
    if (view.trace.size() == 0 || view.now.users() <= recentWindow)
        return fmt::format("It has had {} of all traffic so far.", overall);
    const double recent = recentShare(view, view.now.users(), measurableWindow(view, recentWindow), leader.id);
    return fmt::format("It gets {} of recent traffic, and has had {} of all traffic so far.",
                       percent(recent, 0), overall);
}

} // namespace

Headline runHeadline(const RunView& view, UserCount recentWindow) {
    if (view.stop) return stopHeadline(view);
    const Sample& now = view.now;
    const VariantReading& leader = now.reading.variants[now.standings.leader];
    const std::string& name = view.nameOf(leader.id);
    if (now.users() == 0 && !view.scenario)
        return {"No users yet.", "They appear here as the server is asked for their variants."};
    if (now.users() == 0)
        return {fmt::format("Ready: {}, and no users yet.",
                            counted(static_cast<double>(now.reading.variants.size()), "variant")),
                fmt::format("Press Run to serve {}. You can change anything while it runs.",
                            users(view.scenario->users))};
    if (now.reading.variants.size() == 1)
        return {fmt::format("{} is the only variant.", name), "Add another to have something to compare."};
    if (!leader.hasEnoughData()) return tooLittleData(view);
    if (now.standings.tied)
        return {"The leading variants are level.", "The evidence so far favours none of them."};
    return {fmt::format("{} leads: {} chance to be best.", name,
                        chance(now.standings.probBest[now.standings.leader], 0)),
            trafficSentence(view, leader, recentWindow)};
}

std::string rivalSentence(const RunView& view, const RunView& rival, const std::string& name,
                          bool hideTrueRates) {
    if (*view.scenario == *rival.scenario)
        return fmt::format("The same as {} so far. Change something, then run on.", name);
    const bool ended = rival.now.users() < view.now.users();
    return fmt::format("Dashed lines are {}: {}{} {}.", name,
                       counted(static_cast<double>(rival.now.conversions), "conversion"),
                       hideTrueRates ? "" : fmt::format(" and {} given up", grouped(rival.now.regret, 1)),
                       ended ? "by its end, at " + users(rival.now.users()) : "on the same users");
}

std::string alertHistory(const Alert& alert, const RunView& view) {
    return fmt::format("From user {} {}: {}", grouped(static_cast<double>(alert.since)),
                       alert.until ? "to " + grouped(static_cast<double>(*alert.until)) : "on",
                       alertText(alert, view));
}

std::string alertText(const Alert& alert, const RunView& view) {
    const std::string name = alert.variant ? view.nameOf(*alert.variant) : "";
    const std::string count = grouped(alert.count);
    switch (alert.kind) {
    case Alert::Kind::Drift:
        return fmt::format(
            "The last {} outcomes of {} convert at {}, not the {} believed before: drift, or bad data.", count,
            name, rateText(alert.value), rateText(alert.expected));
    case Alert::Kind::Stalled:
        return fmt::format("The beliefs are not updating: no outcome has arrived for {} users.", count);
    case Alert::Kind::Stuck:
        return fmt::format("{} outcomes ({} of users) are stuck, and will never arrive.", count,
                           percent(alert.value));
    case Alert::Kind::Dominant:
        return fmt::format("{} had {} of the last {} users, so little is being learnt about the others.", name,
                           percent(alert.value), count);
    case Alert::Kind::Rigid:
        break;
    }
    return fmt::format(
        "The belief about {} rests on {} outcomes, so a change would go unnoticed for long. Consider "
        "forgetting.",
        name, count);
}

} // namespace banditlab
