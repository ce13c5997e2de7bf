#include "core/formats/project_file.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/require.h"
#include "core/base/whole_file.h"
#include "core/formats/dataset_json.h"
#include "core/formats/planning_json.h"
#include "core/formats/scenario_json.h"
#include "core/formats/scenario_words.h"

namespace banditlab {
namespace {

std::vector<Branch> readBranches(const JsonNode& node) {
    std::vector<Branch> branches;
    std::set<std::string> names;
    for (const JsonNode& item : node.items()) {
        item.allowOnly({"name", "scenario"});
        const JsonNode name = item["name"];
        requireName(name.path(), name.text());
        if (!names.insert(name.text()).second)
            name.refuse(fmt::format("two branches are called \"{}\"", name.text()));
        branches.push_back({name.text(), std::make_shared<const Scenario>(readScenario(item["scenario"]))});
    }
    if (branches.empty()) node.refuse("a project needs at least one branch");
    return branches;
}

std::size_t findBranch(const std::vector<Branch>& branches, const JsonNode& name) {
    const auto found = std::ranges::find(branches, name.text(), &Branch::name);
    if (found == branches.end()) name.refuse(fmt::format("no branch is called \"{}\"", name.text()));
    return found - branches.begin();
}

Fingerprint readFingerprint(const JsonNode& node) {
    node.allowOnly({"users", "conversions", "visitors"});
    Fingerprint print{node["users"].whole(), node["conversions"].whole(), {}};
    for (const JsonNode& visitors : node["visitors"].items()) print.visitors.push_back(visitors.whole());
    return print;
}

} // namespace

SavedProject parseProject(std::string_view text) {
    const nlohmann::json json = parseJson(text);
    const JsonNode root(json);
    if (root.isList())
        throw InputError("", "this JSON file is a list, and no scenario; if it is a table, save it as CSV");
    requireKnownFormat(root);
    if (!root.find("branches")) return {Project::of(readScenario(root)), {}, true};

    root.allowOnly({"format", "branches", "active", "compared", "position", "result", "hide_true_rates", "page",
                    "data", "analysis", "comparison", "plan"});
    SavedProject saved{{readBranches(root["branches"])}};
    Project& project = saved.project;
    if (const auto active = root.find("active")) project.active = findBranch(project.branches, *active);
    if (const auto compared = root.find("compared")) project.compared = findBranch(project.branches, *compared);
    if (project.compared == project.active) project.compared.reset();
    root.read("position", saved.bookmark.position);
    requireRange("position", static_cast<double>(saved.bookmark.position), 0, limits::users);
    if (const auto result = root.find("result")) saved.bookmark.result = readFingerprint(*result);
    root.read("hide_true_rates", saved.bookmark.hideTrueRates);
    if (const auto page = root.find("page")) saved.bookmark.page = static_cast<Page>(page->oneOf(pageKeys));
    Dataset data;
    if (const auto node = root.find("data")) data = readDataset(*node);
    if (const auto analysis = root.find("analysis")) {
        project.analysis = readAnalysisOptions(*analysis, data.variants.size());
        data.metric.goal = readGoal(*analysis);
    }
    project.data = std::make_shared<const Dataset>(std::move(data));
    if (const auto comparison = root.find("comparison"))
        project.comparison = readComparison(*comparison, project.branches.size());
    if (const auto plan = root.find("plan")) project.plan = readPlanRequest(*plan);
    return saved;
}

std::string projectText(const SavedProject& saved) {
    const auto& [branches, active, compared, data, analysis, comparison, plan] = saved.project;
    Json json{{"format", words::format}};
    for (const Branch& branch : branches)
        json["branches"].push_back({{"name", branch.name}, {"scenario", writeScenario(*branch.scenario)}});
    json["active"] = branches[active].name;
    if (compared) json["compared"] = branches[*compared].name;
    json["position"] = saved.bookmark.position;
    if (const auto& result = saved.bookmark.result)
        json["result"] = {
            {"users", result->users}, {"conversions", result->conversions}, {"visitors", result->visitors}};
    if (saved.bookmark.hideTrueRates) json["hide_true_rates"] = true;
    if (saved.bookmark.page != Page::Simulate)
        json["page"] = pageKeys[static_cast<std::size_t>(saved.bookmark.page)];
    if (analysis != AnalysisOptions() || data->metric.goal != Metric().goal)
        json["analysis"] = writeAnalysisOptions(analysis, data->metric.goal);
    if (comparison != Comparison()) json["comparison"] = writeComparison(comparison);
    if (plan != PlanRequest()) json["plan"] = writePlanRequest(plan);
    if (*data != Dataset{data->metric}) json["data"] = writeDataset(*data);
    return jsonText(json);
}

bool isProjectFile(const QString& path) {
    return path.endsWith(".banditlab", Qt::CaseInsensitive) || path.endsWith(".json", Qt::CaseInsensitive);
}

SavedProject openProject(const QString& path) {
    try {
        return parseProject(readTextFile(path));
    } catch (const InputError& fault) {
        throw InputError(path.toStdString(), fault.what());
    }
}

void saveProject(const SavedProject& saved, const QString& path) {
    writeFile(path, projectText(saved));
}

void saveScenario(const Scenario& scenario, const QString& path) {
    writeFile(path, jsonText(writeScenario(scenario)));
}

} // namespace banditlab
