#include <filesystem>
#include <regex>

#include <fmt/format.h>

#include <QFileInfo>
#include <QLoggingCategory>

#include "app/workbench/application.h"
#include "app/workbench/command_inputs.h"
#include "app/workbench/subcommands.h"
#include "core/base/whole_file.h"
#include "core/learn/lesson.h"
#include "ui/export/chart_file.h"
#include "ui/export/report_file.h"

namespace banditlab {
namespace {

/// Qt draws text only inside an application, and chooses its platform as that starts.
Application offscreenApplication() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");                         // a desktop's theme would look for the display
    QLoggingCategory::setFilterRules("default.warning=false"); // about folders that only a window needs
    return {};
}

std::size_t formatOf(const std::string& output, std::span<const std::string_view> suffixes) {
    const auto found =
        std::ranges::find(suffixes, QFileInfo(QString::fromStdString(output)).suffix().toLower().toStdString());
    if (found == suffixes.end())
        throw InputError(output.empty() ? "--output" : "--output " + output,
                         fmt::format("give a file whose name ends in .{}", fmt::join(suffixes, " or .")));
    return found - suffixes.begin();
}

void refuseToReplaceInput(const OutputArguments& arguments) {
    std::error_code missing;
    for (const std::string& input : arguments.analysis.counts.files)
        if (std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, arguments.output, missing))
            throw InputError("--output " + arguments.output, "that is the input, which would be lost");
}

ChartExport exportOptions(const ChartArguments& arguments) {
    ChartExport options;
    options.background = static_cast<Background>(std::ranges::find(backgroundKeys, arguments.background) -
                                                 backgroundKeys.begin());
    options.dpi = arguments.dpi.value_or(options.dpi);
    if (!arguments.size) return options;
    std::smatch parts;
    if (!std::regex_match(*arguments.size, parts,
                          std::regex(R"((\d{1,9}(?:\.\d{1,9})?)[xX](\d{1,9}(?:\.\d{1,9})?)(px|cm|mm|in)?)")))
        throw InputError("--size " + *arguments.size,
                         "expected pixels such as 1600x900, or a length such as 8x6cm");
    const std::map<std::string, double> perInch{{"cm", 2.54}, {"mm", 25.4}, {"in", 1}};
    const bool physical = perInch.contains(parts[3]);
    constexpr double printDpi = 300;
    constexpr double screenDpi = 96;
    options.dpi = arguments.dpi.value_or(physical ? printDpi : screenDpi);
    const auto length = [&](int part) { return QByteArray::fromStdString(parts[part]).toDouble(); };
    options.inches = QSizeF(length(1), length(2)) / (physical ? perInch.at(parts[3]) : options.dpi);
    return options;
}

Chart findChart(const ChartArguments& arguments) {
    const CommandInputs inputs(arguments.common);
    std::vector<std::string_view> names;
    for (const Page page : inputs.pages()) {
        const std::vector<std::string_view> here = chartsOf(page);
        names.insert(names.end(), here.begin(), here.end());
        if (std::ranges::count(here, arguments.name) == 0) continue;
        for (const Chart& chart : inputs.report(page).charts)
            if (chart.name == arguments.name && !chart.series.empty()) return chart;
        throw InputError("--chart " + arguments.name, "this input has nothing to show in that chart");
    }
    throw InputError("--chart " + arguments.name,
                     fmt::format("this input has no such chart; --list names those that it has: {}",
                                 fmt::join(names, ", ")));
}

void listCharts(const OutputArguments& arguments) {
    const CountsArguments& input = arguments.analysis.counts;
    if (input.files.empty() && input.counts.empty()) {
        for (const Page page : {Page::Simulate, Page::Compare, Page::Analyse})
            for (const std::string_view name : chartsOf(page))
                fmt::print("{:<21}{}\n", name, pageKeys[static_cast<std::size_t>(page)]);
        return;
    }
    const CommandInputs inputs(arguments);
    for (const Chart& chart : inputs.report(inputs.pages().front()).charts)
        if (!chart.series.empty()) fmt::print("{:<21}{}\n", chart.name, chart.title);
}

} // namespace

void chart(const ChartArguments& arguments) {
    if (arguments.list) return listCharts(arguments.common);
    if (arguments.name.empty()) throw InputError("chart", "it needs --chart NAME; --list names them");
    const auto format = static_cast<ChartFormat>(formatOf(arguments.common.output, chartSuffixes));
    const ChartExport options = exportOptions(arguments);
    options.validate();
    refuseToReplaceInput(arguments.common);
    Chart chosen = findChart(arguments);
    chosen.title = arguments.title.value_or(chosen.title);
    const Application application = offscreenApplication();
    writeFile(QString::fromStdString(arguments.common.output),
              chartFile(chosen, format, options).toStdString());
}

void report(const OutputArguments& arguments) {
    constexpr auto suffixes = std::to_array<std::string_view>({"pdf", "html"});
    const bool pdf = suffixes[formatOf(arguments.output, suffixes)] == "pdf";
    refuseToReplaceInput(arguments);
    const CommandInputs inputs(arguments);
    const Report made = inputs.report(inputs.pages().front());
    const Application application = offscreenApplication();
    const auto file = pdf ? reportPdf(made, inputs.source()) : reportHtml(made, inputs.source());
    writeFile(QString::fromStdString(arguments.output), file.toStdString());
}

} // namespace banditlab
