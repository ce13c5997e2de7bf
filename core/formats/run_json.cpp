#include "core/formats/run_json.h"

#include <nlohmann/json.hpp>

#include "core/report/run_summary.h"

namespace banditlab {
namespace {

Json variantJson(const RunView& view, const VariantReading& variant) {
    const VariantReading* live = view.now.reading.find(variant.id);
    return {{"name", view.nameOf(variant.id)},
            {"visitors", jsonNumber(variant.visitors())},
            {"conversions", jsonNumber(variant.seen.conversions)},
            {"pending", variant.pending},
            {"stuck", variant.stuck},
            {"alpha", variant.posterior.alpha},
            {"beta", variant.posterior.beta},
            {"prob_best", live ? view.now.standings.probBest[live - view.now.reading.variants.data()] : 0.0},
            {"removed", live == nullptr}};
}

} // namespace

Json runJson(const RunView& view) {
    double reported = 0;
    for (const VariantReading& variant : view.readings) reported += variant.seen.conversions;
    Json json{{"users", view.now.users()},
              {"conversions", jsonNumber(reported)},
              {"eventual_conversions", view.now.conversions},
              {"expected_regret", view.now.regret}};
    for (const VariantReading& variant : view.readings) json["variants"].push_back(variantJson(view, variant));

    const auto& stop = view.stop;
    json["leader"] = view.nameOf(view.leader());
    json["winner"] = stop && stop->namesWinner() ? Json(view.nameOf(stop->leader)) : Json();
    json["stop"] = stop ? Json{{"users", stop->users},
                               {"reason", keyOf(stop->reason)},
                               {"leader", view.nameOf(stop->leader)}}
                        : Json();
    json["alerts"] = Json::array();
    for (const Alert& alert : view.alerts)
        json["alerts"].push_back({{"kind", keyOf(alert.kind)},
                                  {"variant", alert.variant ? Json(view.nameOf(*alert.variant)) : Json()},
                                  {"since", alert.since},
                                  {"until", alert.until ? Json(*alert.until) : Json()},
                                  {"message", alertText(alert, view)}});
    return json;
}

} // namespace banditlab
