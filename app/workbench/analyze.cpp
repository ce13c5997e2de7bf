#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/workbench/commands.h"
#include "core/base/input_error.h"
#include "core/project/json_node.h"
#include "core/report/analysis_report.h"

namespace banditlab {
namespace {

std::optional<double> parseNumber(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::optional<std::pair<double, double>> parsePair(std::string_view text, char separator) {
    const std::size_t at = text.find(separator);
    if (at == std::string_view::npos) return std::nullopt;
    const auto first = parseNumber(text.substr(0, at));
    const auto second = parseNumber(text.substr(at + 1));
    if (!first || !second) return std::nullopt;
    return std::pair(*first, *second);
}

NamedCounts parseCounts(const std::string& text) {
    const std::size_t equals = text.rfind('=');
    const auto numbers = equals == std::string::npos ? std::nullopt : parsePair(text.substr(equals + 1), '/');
    if (!numbers)
        throw InputError(
            "--counts " + text,
            "expected NAME=CONVERSIONS/VISITORS with no thousands separators, such as A=3244/4625");
    // Where a point separates thousands, 4.000 is four thousand and not four.
    if (const std::size_t point = text.find('.', text.rfind('/'));
        point != std::string::npos && text.size() - point == 4)
        throw InputError("--counts " + text,
                         "visitors are a whole number; write it with no thousands separator");
    return {text.substr(0, equals), {numbers->first, numbers->second}};
}

Beta parsePrior(const std::string& text) {
    if (text == "uniform") return uniformPrior;
    if (text == "jeffreys") return jeffreysPrior;
    if (const auto shapes = parsePair(text, ',')) return {shapes->first, shapes->second};
    throw InputError("--prior " + text, "expected ALPHA,BETA such as 1,1, or uniform, or jeffreys");
}

Json toJson(Interval interval) {
    return {interval.low, interval.high};
}

Json toJson(const Analysis& analysis) {
    Json json{{"method", "pooled"}};
    for (const VariantFigures& variant : analysis.variants) {
        json["variants"].push_back(
            {{"name", variant.name},
             {"visitors", jsonNumber(variant.counts.visitors)},
             {"conversions", jsonNumber(variant.counts.conversions)},
             {"alpha", variant.posterior.alpha},
             {"beta", variant.posterior.beta},
             {"mean", variant.posterior.mean()},
             {"interval", toJson(variant.interval)},
             {"prob_best", variant.probBest},
             {"expected_loss", variant.expectedLoss},
             {"prob_beats_control", variant.probBeatsControl ? Json(*variant.probBeatsControl) : Json()},
             {"lift_median", variant.lift ? Json(variant.lift->median) : Json()},
             {"lift_interval", variant.lift ? toJson(variant.lift->interval) : Json()}});
    }
    json["control"] = analysis.variants[analysis.control].name;
    json["leader"] = analysis.variants[analysis.leader].name;
    json["winner"] = analysis.winner ? Json(analysis.variants[*analysis.winner].name) : Json();
    json["value_remaining"] = analysis.valueRemaining;
    json["split"] = {{"mismatch", analysis.split.mismatch}, {"p_value", analysis.split.pValue}};
    json["verdict"] = verdict(analysis).title;
    json["notes"] = notes(analysis);
    return json;
}

} // namespace

void analyze(const AnalyzeArguments& arguments) {
    std::vector<NamedCounts> variants;
    std::ranges::transform(arguments.counts, std::back_inserter(variants), parseCounts);
    const Analysis analysis =
        analyse(variants, {parsePrior(arguments.prior.value_or("uniform")), arguments.control, arguments.split,
                           arguments.threshold, arguments.lowerIsBetter ? Goal::Lowest : Goal::Highest});
    if (arguments.json) {
        fmt::print("{}", jsonText(toJson(analysis)));
        return;
    }
    const auto [title, detail] = verdict(analysis);
    fmt::print("{}\n{}{}\n{}", title, detail, detail.empty() ? "" : "\n", tableText(analysisTable(analysis)));
    std::fflush(stdout);
    for (const std::string& note : notes(analysis)) fmt::print(stderr, "\nNote: {}\n", note);
}

} // namespace banditlab
