#include "core/formats/study_json.h"

#include <nlohmann/json.hpp>

namespace banditlab {
Json meanJson(const RunningMean& figure) {
    if (figure.count() == 0) return {};
    return {{"mean", figure.mean()}, {"se", figure.standardError()}, {"sd", figure.deviation()}};
}

Json studyJson(const Study& study, const std::vector<std::string>& names) {
    Json json{{"studies", Json::array()}, {"differences", Json::array()}};
    for (std::size_t i = 0; const StudyFigures& figures : study.figures) {
        Json shares = Json::object();
        for (const auto& [name, share] : figures.shares) shares[name] = meanJson(share);
        json["studies"].push_back({{"name", names[i++]},
                                   {"runs", study.runs()},
                                   {"expected_regret", meanJson(figures.regret)},
                                   {"conversions", meanJson(figures.conversions)},
                                   {"efficiency", meanJson(figures.efficiency)},
                                   {"users", meanJson(figures.users)},
                                   {"stopped", meanJson(figures.stopped)},
                                   {"picked_best", meanJson(figures.pickedBest)},
                                   {"picked_wrong", meanJson(figures.pickedWrong)},
                                   {"users_to_decide", meanJson(figures.usersToDecide)},
                                   {"days_to_decide", meanJson(figures.daysToDecide)},
                                   {"share", shares}});
    }
    for (std::size_t i = 1; const StudyDifference& difference : study.differences) {
        const auto reduction = study.regretReduction(i);
        json["differences"].push_back(
            {{"name", names[i++]},
             {"against", names.front()},
             {"expected_regret", meanJson(difference.regret)},
             {"conversions", meanJson(difference.conversions)},
             {"regret_reduction",
              reduction ? Json{{"mean", reduction->mean}, {"se", reduction->standardError}} : Json()},
             {"wins", meanJson(difference.wins)}});
    }
    return json;
}

Json planJson(const Plan& plan) {
    Json json{{"base_rate", plan.request.baseRate},
              {"variants", plan.request.variants},
              {"classical_users", jsonNumber(plan.classicalUsers)},
              {"classical_days", plan.classicalDays()},
              {"too_little_traffic", plan.findableLift.has_value()},
              {"lift_findable_in_28_days", numberOrNull(plan.findableLift)},
              {"horizon_users", plan.horizon},
              {"designs", Json::array()}};
    const auto estimate = [](const RunningMean& figure) {
        return Json{{"mean", figure.mean()}, {"se", figure.standardError()}};
    };
    for (const DesignFigures& design : plan.designs)
        json["designs"].push_back({{"name", designKeys[static_cast<std::size_t>(design.design)]},
                                   {"runs", design.runs},
                                   {"threshold", numberOrNull(design.threshold)},
                                   {"median_days", numberOrNull(design.daysUntil(0.5))},
                                   {"picked_best", estimate(design.pickedBest)},
                                   {"picked_wrong", estimate(design.pickedWrong)},
                                   {"expected_regret", estimate(design.regret)}});
    return json;
}

Json sweepJson(const Sweep& sweep) {
    Json json{{"setting", sweptSettingKeys[static_cast<std::size_t>(sweep.setting)]},
              {"best", numberOrNull(sweep.values[sweep.best()])}};
    for (std::size_t i = 0; i < sweep.values.size(); ++i)
        json["points"].push_back(
            {{"value", numberOrNull(sweep.values[i])}, {"expected_regret", meanJson(sweep.regret[i])}});
    return json;
}

} // namespace banditlab
