#include <nlohmann/json.hpp>

#include <QRegularExpression>

#include "core/formats/dataset_json.h"
#include "core/import/counts_table.h"
#include "core/report/analysis_report.h"
#include "core/report/analysis_tables.h"
#include "core/study/from_analysis.h"
#include "core/view/chart_data.h"
#include "tests/support/checks.h"

using namespace banditlab;

namespace {

/// So many users paid the price, and the rest nothing.
Totals sales(double buyers, double price, double users) {
    return Totals::ofOneUser(price).weighted(buyers) + Totals{.users = users - buyers};
}

// The cheap price converts best, and earns least.
const Dataset revenue = Dataset::of({"revenue", MetricKind::Amount},
                                    {{"Cheap", sales(1'500, 20, 10'000)}, {"Dear", sales(800, 50, 10'000)}});

const Dataset profit = Dataset::of(
    {"profit", MetricKind::SignedAmount},
    {{"Old", sales(2'000, -10, 10'000)}, {"New", sales(2'000, -10, 5'000) + sales(1'000, 40, 5'000)}});

QString cellsOf(const Table& table, std::size_t row) {
    QStringList cells;
    for (const std::string& cell : table.row(row).cells) cells << asQString(cell);
    return cells.join(" | ");
}

QString allWords(const Report& report) {
    std::string words = report.verdict.title + report.verdict.detail + report.advice;
    for (const std::string& check : report.checks) words += check;
    for (const Report::Fact& fact : report.method) words += fact.name + ' ' + fact.text + ' ';
    for (const Report::Excerpt& part : {report.table, report.more.front()})
        for (const Table::Column& column : part.table.columns) words += column.title + ' ' + column.help;
    for (const Chart& chart : report.charts)
        words += chart.title + ' ' + chart.help + chart.x.title + ' ' + chart.readout;
    return asQString(words);
}

const Chart& chartOf(const Report& report, std::string_view name) {
    return *std::ranges::find(report.charts, name, &Chart::name);
}

} // namespace

class MetricsTest : public QObject {
    Q_OBJECT

private slots:
    // Dear's mean is 4, and its standard error 50 sqrt(0.08 x 0.92 / 10,000), or 0.136.
    void anAmountIsPrintedAsAnAmount() {
        const Findings findings = examine(revenue, {});
        CHECK_CONTAINS(cellsOf(analysisTable(findings), 1), "Dear | 10,000 | 40,000 | 4.0 | 3.7 – 4.3 | +33");
        const Report report = analysisReport(findings, revenue);
        QCOMPARE(asQString(report.verdict.title), "Dear wins: >99.9% chance to be best.");
        CHECK_CONTAINS(report.verdict.detail, "risks <0.001 of mean revenue");

        const Chart& chart = chartOf(report, "posterior");
        QCOMPARE(asQString(chart.x.title), "Mean revenue");
        QCOMPARE(asQString(ticks(chart.x, 4).front().label), "3");
        CHECK_CONTAINS(chartSummary(chart), "Cheap peaks at 3; Dear peaks at 4");
    }

    // Old takes the pooled variance, (16 + 176) / 2, so its standard error is 0.098.
    void aLossThatTurnsToProfitIsARise() {
        const Findings findings = examine(profit, {.control = "Old"});
        CHECK_CONTAINS(cellsOf(analysisTable(findings), 0),
                       "Old | 10,000 | -20,000 | -2.00 | -2.19 to -1.81 | control");
        CHECK_CONTAINS(cellsOf(analysisTable(findings), 1), "| +200.0%");
        CHECK_CONTAINS(cellsOf(analysisTable(examine(profit, {.control = "New"})), 0), "| -200.0%");
        CHECK_CONTAINS(chartSummary(chartOf(analysisReport(findings, profit), "posterior")),
                       "Old peaks at -2;");
    }

    void lowerIsBetterForAnyKind() {
        for (Dataset data : {revenue, profit}) {
            data.metric.goal = Goal::Lowest;
            QCOMPARE(examine(data, {}).analysis.winner, std::optional<std::size_t>(0));
        }
    }

    void aReportOnAnAmountNeverSpeaksOfRates() {
        const QRegularExpression ofRates(R"(\b(rates?|conversions?|beta|priors?|pt)\b)",
                                         QRegularExpression::CaseInsensitiveOption);
        for (const Dataset& data : {revenue, profit})
            QCOMPARE(ofRates.match(allWords(analysisReport(examine(data, {}), data))).captured(), "");
        const Dataset rate = Dataset::ofCounts({{"A", {10, 100}}, {"B", {15, 100}}});
        QVERIFY(allWords(analysisReport(examine(rate, {}), rate)).contains(ofRates));
    }

    void aFewOrdersWinNothing() {
        const Dataset data =
            Dataset::of(revenue.metric, {{"A", sales(400, 1, 1'000)}, {"B", sales(4, 5'000, 1'000)}});
        const Report report = analysisReport(examine(data, {}), data);
        CHECK_CONTAINS(report.verdict.title, "too little data");
        CHECK_CONTAINS(report.verdict.detail, "under 5 visitors with an amount");
    }

    void whatHandlesOnlyRatesRefusesAnAmount() {
        const Analysis analysis = analyse(revenue, {});
        CHECK_CONTAINS(refusalOf([] { writeDataset(revenue); }), "revenue: only a rate can be saved");
        CHECK_CONTAINS(refusalOf([] { countsTable(revenue); }), "only a rate can be exported");
        CHECK_CONTAINS(refusalOf([&] { scenarioFrom(analysis, revenue, false); }),
                       "only a rate can be simulated");
        Dataset bySegment = revenue;
        bySegment.segments = {"phone"};
        CHECK_CONTAINS(refusalOf([&] { examine(bySegment, {}); }), "only a rate can be compared within");
    }

    void impossibleTotalsAreRefused() {
        const auto refusalFor = [](const Totals& totals) {
            return refusalOf(
                [&] { examine(Dataset::of(revenue.metric, {{"A", sales(1, 1, 9)}, {"B", totals}}), {}); });
        };
        CHECK_CONTAINS(refusalFor({.users = 10, .nonzero = 1, .sum = 1, .sumSquares = 1e12}), "B.sum_squares");
        CHECK_CONTAINS(refusalFor({.sum = 1, .sumSquares = 1}), "B.sum: 1 is out of range");
        CHECK_CONTAINS(refusalFor(sales(2, -3, 9)), "B.sum: -6 is out of range");
        CHECK_CONTAINS(refusalFor({.users = 10, .nonzero = 10, .sum = 100, .sumSquares = 100}),
                       "B.sum_squares");
    }
};

QTEST_APPLESS_MAIN(MetricsTest)
#include "metrics_test.moc"
