#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <QStringList>

#include "app/workbench/subcommands.h"
#include "core/base/input_error.h"
#include "core/formats/findings_json.h"
#include "core/formats/project_file.h"
#include "core/import/importer.h"
#include "core/report/analysis_notes.h"
#include "core/report/analysis_tables.h"
#include "core/report/verdict.h"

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
    const std::size_t point = text.find('.', text.rfind('/'));
    const bool mayBeThousands = point != std::string::npos && text.substr(point + 1).size() == 3;
    if (mayBeThousands)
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

std::vector<double> parseWeights(const std::string& text) {
    std::vector<double> weights;
    for (const QString& part : QString::fromStdString(text).split(',')) {
        const auto weight = parseNumber(part.trimmed().toStdString());
        if (!weight)
            throw InputError("--split " + text, "expected a weight for each variant, such as 1,1; or any");
        weights.push_back(*weight);
    }
    return weights;
}

Json toJson(const std::vector<LeftOut>& leftOut) {
    Json json = Json::array();
    for (const LeftOut& entry : leftOut)
        json.push_back({{"source", entry.sheet.title()},
                        {"reason", entry.reason},
                        {"rows", entry.rows},
                        {"visitors", jsonNumber(entry.visitors)},
                        {"lines", entry.lines}});
    return json;
}

void print(const Findings& findings, const Dataset& data, const std::vector<std::string>& allNotes) {
    const auto [title, detail] = verdict(findings);
    fmt::print("{}\n{}\n\n{}", title, detail, tableText(analysisTable(findings)));
    if (!findings.segments.empty()) fmt::print("\n{}", tableText(segmentTable(findings, data)));
    fmt::print("\n{}\n", nextStep(findings.analysis));
    std::fflush(stdout);
    if (!allNotes.empty()) fmt::print(stderr, "\nNote: {}\n", fmt::join(allNotes, "\nNote: "));
}

} // namespace

void refuseImportOptions(const CountsArguments& arguments) {
    if (arguments.import != ImportOptions())
        throw InputError(arguments.files.front(),
                         "it is not a table, so options such as --where cannot apply to it");
}

CountsInput readCounts(const CountsArguments& arguments) {
    if (arguments.files.size() == 1 && arguments.files.front().ends_with(".banditlab")) {
        refuseImportOptions(arguments);
        const Project project = openProject(QString::fromStdString(arguments.files.front())).project;
        return {{*project.data}, project.analysis};
    }
    if (arguments.files.empty()) {
        if (arguments.counts.empty())
            throw InputError("", "give it a file, or counts such as --counts A=3244/4625 B=1433/2100");
        std::vector<NamedCounts> totals;
        std::ranges::transform(arguments.counts, std::back_inserter(totals), parseCounts);
        return {{Dataset::ofCounts(totals)}};
    }
    std::vector<ImportInput> inputs;
    for (const std::string& file : arguments.files) inputs.push_back({QString::fromStdString(file)});
    ImportPreview unused;
    return {importTables(inputs, arguments.import, unused)};
}

CountsInput readAnalysis(const AnalyzeArguments& arguments) {
    CountsInput input = readCounts(arguments.counts);
    AnalysisOptions& options = input.options;
    if (arguments.prior) options.prior = parsePrior(*arguments.prior);
    if (arguments.control) options.control = arguments.control;
    if (arguments.split) {
        options.anySplit = arguments.split == "any";
        options.split = options.anySplit ? std::vector<double>() : parseWeights(*arguments.split);
    }
    if (arguments.goal) input.counts.data.metric.goal = *arguments.goal;
    options.threshold = arguments.threshold.value_or(options.threshold);
    return input;
}

void analyze(const AnalyzeArguments& arguments) {
    const auto [counts, options] = readAnalysis(arguments);
    const Findings findings = examine(counts.data, options);
    std::vector<std::string> allNotes = notes(findings, counts.data);
    std::ranges::copy(readingNotes(counts.data), std::back_inserter(allNotes));
    if (!arguments.json) {
        print(findings, counts.data, allNotes);
        return;
    }
    Json json = findingsJson(findings);
    const auto [title, detail] = verdict(findings);
    if (findings.analysis.split.mismatch || !findings.analysis.leaderHasData())
        allNotes.insert(allNotes.begin(), title + " " + detail);
    json.update({{"verdict", title + " " + detail}, {"notes", allNotes}, {"left_out", toJson(counts.leftOut)}});
    fmt::print("{}", jsonText(json));
}

} // namespace banditlab
