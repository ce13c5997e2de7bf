#include <benchmark/benchmark.h>

#include <QTemporaryDir>

#include "tests/support/program.h"

namespace banditlab {
namespace {

const QString passkeyFile = TEST_DATA "../../resources/examples/passkey.json";
const QString datedCounts = TEST_DATA "two_weeks.csv";

/// From the start of the process to its end.
void publish(benchmark::State& state, const QStringList& arguments, const QString& output) {
    const QTemporaryDir folder;
    for ([[maybe_unused]] auto iteration : state)
        if (runProgram(arguments + QStringList{"--output", folder.filePath(output)}).status != 0)
            state.SkipWithError("it failed");
}

const bool registered = [] {
    const auto add = [](const char* name, const QStringList& arguments, const QString& output) {
        benchmark::RegisterBenchmark(name, publish, arguments, output)
            ->UseRealTime()
            ->Iterations(10)
            ->Unit(benchmark::kMillisecond);
    };
    add("chart/png", {"chart", passkeyFile, "--chart", "cumulative"}, "out.png");
    add("chart/svg", {"chart", passkeyFile, "--chart", "cumulative"}, "out.svg");
    add("chart/pdf", {"chart", datedCounts, "--chart", "posterior"}, "out.pdf");
    add("report/run_pdf", {"report", passkeyFile}, "out.pdf");
    add("report/analysis_html", {"report", datedCounts}, "out.html");
    add("report/comparison_pdf", {"report", passkeyFile, passkeyFile}, "out.pdf");
    return true;
}();

} // namespace
} // namespace banditlab
