#include "tests/fuzz/readers.h"

#include <future>

#include <nlohmann/json.hpp>

#include <QTemporaryDir>

#include "app/server/routes.h"
#include "core/formats/project_file.h"
#include "core/learn/lesson_file.h"
#include "core/report/analysis_report.h"
#include "core/report/run_report.h"
#include "core/service/results.h"
#include "core/sim/watched_run.h"
#include "core/stores/stores.h"
#include "core/view/chart_data.h"
#include "tests/support/tables.h"

namespace banditlab {
namespace {

QString scratchFile(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

void use(const Report& report) {
    for (const Chart& chart : report.charts) {
        chartSummary(chart);
        ticks(chart.x, 6);
    }
}

void readTable(const ImportInput& input) {
    ImportPreview preview;
    const Dataset data = importTables({input}, {}, preview).data;
    if (data.cells.size() < 30) use(analysisReport(examine(data, {}), data));
}

// Changed at random, a zip file would hardly ever get past its checksums. So these are the rows of its sheet, a
// line break, and its shared strings.
void readWorkbook(const QByteArray& bytes) {
    const QList<QByteArray> parts = bytes.split('\n');
    writeWorkbook(scratchFile("book.xlsx"), {{"Sheet", parts.front().toStdString()}},
                  parts.value(1).toStdString());
    readTable({scratchFile("book.xlsx")});
}

void readProject(const QByteArray& bytes) {
    const SavedProject saved = parseProject(bytes.toStdString());
    if (parseProject(projectText(saved)).project != saved.project)
        throw std::logic_error("saving changed the project");
    const Project& project = saved.project;
    WatchedRun run(project.branches[project.active].scenario, 0, WatchedRun::For::Window);
    run.advanceTo(12);
    use(runReport(std::make_shared<const RunView>(run.view()), nullptr, {}));
    project.comparisonRequest();
    use(analysisReport(examine(*project.data, project.analysis), *project.data));
}

/// A method, a space, a path, a line break and a body.
void readRequest(const QByteArray& bytes) {
    static const std::string database = scratchFile("server.db").toStdString();
    static Routes routes(AccessGuard({}, {}, true), openSqlite(database));
    const auto ask = [](const QByteArray& line, const QByteArray& body) {
        const auto status = std::make_shared<std::promise<unsigned>>();
        routes.handle({line.split(' ').front().toStdString(),
                       line.split(' ').back().toStdString(),
                       "localhost",
                       "application/json",
                       {},
                       body.toStdString()},
                      [status](const Response& response) { status->set_value(response.status); });
        if (status->get_future().get() >= 500) throw std::logic_error("the server failed");
    };
    ask("POST /tests", R"({"name": "t", "variants": ["A", "B"], "reports_failures": true})");
    const QByteArray line = bytes.split('\n').front();
    ask(line, bytes.mid(line.size()));
    ask("GET /tests/t/results", {});
    ask("DELETE /tests/t", {});
}

/// A test's JSON on the first line, and then its journal.
void readJournal(const QByteArray& bytes) {
    const QByteArray spec = bytes.split('\n').front();
    RunningTest test(readTestSpec(JsonNode(parseJson(spec.toStdString()))), 1);
    test.read(bytes.mid(spec.size() + 1).toStdString());
    test.choose();
    resultsJson(test.state());
}

} // namespace

void feed(const QString& reader, const QByteArray& bytes) try {
    static const std::map<QString, std::function<void(const QByteArray&)>> readers{
        {"table", [](const QByteArray& text) { readTable({"table", text}); }},
        {"workbook", readWorkbook},
        {"scenario", readProject},
        {"project", readProject},
        {"lesson", [](const QByteArray& text) { parseLesson(text.toStdString()); }},
        {"request", readRequest},
        {"journal", readJournal}};
    readers.at(reader)(bytes);
} catch (const InputError&) {
    return;
}

} // namespace banditlab
