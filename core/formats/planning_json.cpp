#include "core/formats/planning_json.h"

#include <nlohmann/json.hpp>

#include "core/base/limits.h"
#include "core/base/require.h"
#include "core/formats/dataset_json.h"
#include "core/formats/scenario_json.h"

namespace banditlab {

Comparison readComparison(const JsonNode& node, std::size_t branches) {
    node.allowOnly({"base", "runs", "scenarios"});
    const auto branch = [branches](const JsonNode& number) {
        requireRange(number.path(), number.number(), 0, static_cast<double>(branches - 1));
        return static_cast<std::size_t>(number.whole());
    };
    Comparison comparison{branch(node["base"]), {}, node["runs"].whole()};
    requireRange(node["runs"].path(), node["runs"].number(), 1, limits::runs);
    const std::vector<JsonNode> items = node["scenarios"].items();
    requireRange(node["scenarios"].path(), static_cast<double>(items.size()), 0, Comparison::mostContenders);
    for (const JsonNode& item : items) {
        item.allowOnly({"branch", "changes"});
        Contender& contender = comparison.contenders.emplace_back();
        if (const auto own = item.find("branch")) contender.branch = branch(*own);
        for (const JsonNode& change : item["changes"].items())
            contender.changes.push_back(readChange(change, {}));
    }
    return comparison;
}

PlanRequest readPlanRequest(const JsonNode& node) {
    node.allowOnly({"base_rate", "lift", "variants", "daily_users", "power", "from_counts", "lower_is_better"});
    PlanRequest request{node["base_rate"].number(),   node["lift"].number(),  node["variants"].whole(),
                        node["daily_users"].number(), node["power"].number(), node["from_counts"].flag()};
    request.goal = readGoal(node);
    validate(request);
    return request;
}

Json writeComparison(const Comparison& comparison) {
    Json json{{"base", comparison.base}, {"runs", comparison.runs}, {"scenarios", Json::array()}};
    for (const Contender& contender : comparison.contenders) {
        Json& item = json["scenarios"].emplace_back(Json{{"changes", Json::array()}});
        if (contender.branch) item["branch"] = *contender.branch;
        for (const Change& change : contender.changes) item["changes"].push_back(writeChange(change));
    }
    return json;
}

Json writePlanRequest(const PlanRequest& request) {
    Json json{{"base_rate", request.baseRate}, {"lift", request.lift},
              {"variants", request.variants},  {"daily_users", jsonNumber(request.dailyUsers)},
              {"power", request.power},        {"from_counts", request.fromCounts}};
    if (request.goal == Goal::Lowest) json["lower_is_better"] = true;
    return json;
}

} // namespace banditlab
