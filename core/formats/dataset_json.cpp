#include "core/formats/dataset_json.h"

#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/base/require.h"
#include "core/formats/experiment_json.h"

namespace banditlab {
namespace {

std::vector<JsonNode> listOf(const JsonNode& parent, std::string_view key, std::size_t limit) {
    const auto node = parent.find(key);
    std::vector<JsonNode> items = node ? node->items() : std::vector<JsonNode>();
    if (items.size() > limit)
        node->refuse(fmt::format("there are more than the limit of {}", grouped(static_cast<double>(limit))));
    return items;
}

std::vector<std::string> textsOf(const JsonNode& parent, std::string_view key, std::size_t limit) {
    std::vector<std::string> texts;
    for (const JsonNode& item : listOf(parent, key, limit)) texts.push_back(item.text());
    return texts;
}

Dataset::Index indexOf(const std::optional<JsonNode>& node, std::size_t count) {
    if (!node) return Dataset::none;
    requireRange(node->path(), static_cast<double>(node->whole()), 0, static_cast<double>(count) - 1);
    return static_cast<Dataset::Index>(node->whole());
}

double amountOf(const JsonNode& node) {
    requireRange(node.path(), node.number(), 0, limits::users);
    return node.number();
}

} // namespace

Dataset readDataset(const JsonNode& node) {
    // Some files have "usually_lower". The analysis's own "lower_is_better" is what counts.
    node.allowOnly({"source", "notes", "variants", "periods", "segments", "counts", "counted",
                    "visitors_are_users", "usually_lower", "filters", "removed"});
    Dataset data{.variants = textsOf(node, "variants", limits::analysedVariants),
                 .segments = textsOf(node, "segments", limits::segments),
                 .notes = textsOf(node, "notes", limits::cells)};
    if (const auto source = node.find("source")) data.source = source->text();
    if (const auto counted = node.find("counted")) data.provenance.counted = counted->text();
    node.read("visitors_are_users", data.provenance.visitorsAreUsers);
    data.provenance.filters = textsOf(node, "filters", limits::cells);
    data.provenance.removed = textsOf(node, "removed", limits::cells);
    for (const JsonNode& item : listOf(node, "periods", limits::periods)) {
        item.allowOnly({"label", "day"});
        if (!data.periods.empty() && item["day"].number() <= data.periods.back().day)
            item.refuse("periods must be in order of time");
        data.periods.push_back({item["label"].text(), item["day"].number()});
    }
    std::set<std::array<Dataset::Index, 3>> seen;
    for (const JsonNode& item : listOf(node, "counts", limits::cells + 1)) {
        item.allowOnly({"variant", "period", "segment", "conversions", "visitors"});
        const Dataset::Cell& cell = data.cells.emplace_back(Dataset::Cell{
            indexOf(item["variant"], data.variants.size()), indexOf(item.find("period"), data.periods.size()),
            indexOf(item.find("segment"), data.segments.size()),
            Counts{amountOf(item["conversions"]), amountOf(item["visitors"])}.totals()});
        if (!seen.insert({cell.variant, cell.period, cell.segment}).second)
            item.refuse("this variant, period and segment are there twice");
    }
    return data;
}

AnalysisOptions readAnalysisOptions(const JsonNode& node, std::size_t variants) {
    node.allowOnly({"prior", "control", "split", "threshold", "lower_is_better", "any_split"});
    AnalysisOptions options;
    if (const auto prior = node.find("prior")) validate(options.prior = readPrior(*prior), prior->path());
    if (const auto control = node.find("control")) options.control = control->text();
    for (const JsonNode& weight : listOf(node, "split", variants)) options.split.push_back(amountOf(weight));
    if (!options.split.empty() && options.split.size() < variants)
        node["split"].refuse("it needs one weight for each variant");
    node.read("any_split", options.anySplit);
    node.read("threshold", options.threshold);
    return options;
}

Goal readGoal(const JsonNode& node) {
    bool lower = false;
    node.read("lower_is_better", lower);
    return lower ? Goal::Lowest : Goal::Highest;
}

Json writeDataset(const Dataset& data) {
    requireRate(data.metric, "saved");
    Json json = Json::object();
    if (!data.source.empty()) json["source"] = data.source;
    if (!data.notes.empty()) json["notes"] = data.notes;
    const auto& [counted, visitorsAreUsers, filters, removed] = data.provenance;
    if (!counted.empty()) json["counted"] = counted;
    if (!visitorsAreUsers) json["visitors_are_users"] = false;
    if (!filters.empty()) json["filters"] = filters;
    if (!removed.empty()) json["removed"] = removed;
    json["variants"] = data.variants;
    for (const auto& [label, day] : data.periods)
        json["periods"].push_back({{"label", label}, {"day", jsonNumber(day)}});
    if (!data.segments.empty()) json["segments"] = data.segments;
    for (const auto& [variant, period, segment, totals] : data.cells) {
        Json& cell = json["counts"].emplace_back(Json{{"variant", variant}});
        if (period != Dataset::none) cell["period"] = period;
        if (segment != Dataset::none) cell["segment"] = segment;
        cell["conversions"] = jsonNumber(totals.sum);
        cell["visitors"] = jsonNumber(totals.users);
    }
    return json;
}

Json writeAnalysisOptions(const AnalysisOptions& options, Goal goal) {
    Json json{{"prior", writePrior(options.prior)},
              {"threshold", options.threshold},
              {"lower_is_better", goal == Goal::Lowest}};
    if (options.anySplit) json["any_split"] = true;
    if (options.control) json["control"] = *options.control;
    for (const double weight : options.split) json["split"].push_back(jsonNumber(weight));
    return json;
}

} // namespace banditlab
