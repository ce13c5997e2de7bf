#include <set>

#include <rapidcheck.h>

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QProcess>
#include <QTemporaryDir>
#include <QTextLayout>
#include <QXmlStreamReader>

#include "core/base/whole_file.h"
#include "core/import/counts_table.h"
#include "core/report/analysis_report.h"
#include "core/report/run_report.h"
#include "core/view/chart_data.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"
#include "tests/support/tables.h"
#include "tests/support/window_driver.h"
#include "ui/charts/series_outline.h"
#include "ui/export/chart_file.h"
#include "ui/export/report_file.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

const std::vector<std::string> awkwardNames{"a<b & \"c\"", "<img src=x>", "=1+1", "Купить"};
const ChartExport column{QSizeF(8, 6.5) / 2.54, 96};

Report runOf(const std::vector<std::string>& names, const ChartOptions& options = {}) {
    Scenario scenario = spread(names.size(), 0.1, 0.13, 3'000);
    for (std::size_t i = 0; i < names.size(); ++i) scenario.experiment.variants[i].name = names[i];
    return runReport(std::make_shared<const RunView>(viewAt(scenario, 3'000)), nullptr, options);
}

/// Fails the test unless it is well-formed.
QStringList textsOf(const QByteArray& svg) {
    QStringList texts;
    QXmlStreamReader xml(svg);
    while (!xml.atEnd())
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
            texts << xml.readElementText();
    if (xml.hasError() || svg.contains("<image")) throw std::runtime_error(xml.errorString().toStdString());
    return texts;
}

QString textOfPdf(const QByteArray& pdf) {
    QProcess reader;
    reader.start("pdftotext", {"-layout", "-", "-"});
    reader.write(pdf);
    reader.closeWriteChannel();
    reader.waitForFinished();
    return QString::fromUtf8(reader.readAllStandardOutput()).simplified();
}

bool hasBlankBorder(const QImage& image) {
    QImage inner = image;
    QPainter(&inner).fillRect(inner.rect().adjusted(2, 2, -2, -2), Qt::white);
    return inner.convertToFormat(QImage::Format_Indexed8).colorCount() == 1;
}

Dataset pickDataset() {
    const std::vector<std::string> names{"=1+1",    "-5% off",   "@home",  "+1",          "Total",  "Average",
                                         "-",       "'90s",      "058875", "a, \"b\"; c", "今すぐ", "A",
                                         "A Total", "'Total: x", "1,5",    "TRUE"};
    Dataset data;
    const std::int64_t first = pick(0, 13);
    data.variants.assign(names.begin() + first, names.begin() + pick(first + 2, 16));
    for (int day = 1, days = static_cast<int>(pick(0, 5)); day <= days; ++day)
        data.periods.push_back({"Day " + std::to_string(day), static_cast<double>(day)});
    if (pick(0, 1) == 1) data.segments = {"=x", "phone"};
    const auto places = [](std::size_t count) {
        std::vector<Dataset::Index> all(count);
        std::iota(all.begin(), all.end(), 0);
        return count == 0 ? std::vector{Dataset::none} : all;
    };
    double rising = 100; // as running totals would
    for (const auto variant : places(data.variants.size())) {
        for (const auto period : places(data.periods.size())) {
            for (const auto segment : places(data.segments.size())) {
                rising += static_cast<double>(pick(1, 900));
                data.cells.push_back({variant, period, segment, Totals::ofRate(rising / 8, rising)});
            }
        }
    }
    return data;
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

private slots:
    void namesStayTextInEveryFormat() {
        const Report report = runOf(awkwardNames);
        Chart chart = report.charts.front();
        chart.title = "</title><script>\x01\uffff";
        const QString svg = textsOf(chartFile(chart, ChartFormat::Svg, {})).join('|');
        const QString pdf = textOfPdf(chartFile(chart, ChartFormat::Pdf, {}));
        const QString pdfReport = textOfPdf(reportPdf(report, "<b>.json"));
        const QString html = reportHtml(report, "<b>.json");
        for (const std::string& name : awkwardNames) {
            for (const QString& text : {svg, pdf, pdfReport}) CHECK_CONTAINS(text, qt(name));
            CHECK_CONTAINS(html, qt(name).toHtmlEscaped());
        }
        CHECK_CONTAINS(svg, "</title><script>");
        CHECK_CONTAINS(pdfReport, "Source <b>.json");
        QVERIFY(!html.contains("<img"));
        QVERIFY(!html.contains("<script"));
        QVERIFY(!html.contains("href="));
        CHECK_CONTAINS(QString(chartFile(chart, ChartFormat::Csv, {})),
                       "Users,\"a<b & \"\"c\"\"\",<img src=x>,'=1+1,");
    }

    void twelveLongNamesCanBeToldApartInAColumn() {
        std::vector<std::string> names;
        for (char letter = 'A'; letter < 'M'; ++letter)
            names.push_back(std::string(120, 'x') + ' ' + letter + std::string(78, 'y'));
        std::set<std::string> labelled;
        for (const Chart& chart : runOf(names).charts) {
            const QString texts = textsOf(chartFile(chart, ChartFormat::Svg, column)).join('|');
            for (const Series& series : chart.series) {
                if (!series.labelled || !series.colour) continue;
                CHECK_CONTAINS(texts, qt(series.name.substr(121, 2))); // its own letter, and the y that follows
                labelled.insert(series.name);
            }
            QVERIFY2(hasBlankBorder(imageOf(column.figureOf(chart), column.pixels())), chart.name.data());
        }
        QCOMPARE(labelled.size(), names.size());
    }

    void nothingSpillsOverTheAxesWhenZoomed() {
        QVERIFY(rc::check([] {
            const double from = pickReal(0, 2'500);
            const double rate = pickReal(0.05, 0.15);
            const ChartOptions zoom{.timeZoom = {{from, from + pickReal(30, 500)}},
                                    .rateZoom = {{rate, rate + 0.01}}};
            int points = 0;
            for (const Chart& chart : runOf(awkwardNames, zoom).charts) {
                const Plot plot{chart, {0, 0, 400, 300}, {40, 20, 300, 250}};
                for (const Series& series : chart.series)
                    for (const QPointF point : outline(plot, series, &Point::y)) {
                        RC_ASSERT(plot.area.adjusted(-0.01, -0.51, 0.01, 0.51).contains(point));
                        ++points;
                    }
            }
            RC_ASSERT(points > 0);
        }));
    }

    void aLineThatLeavesThePlotIsCutAtItsEdge() {
        const Plot plot{{}, {0, 0, 100, 100}, {0, 0.5, 100, 100}};
        const Series peak{.points = {{0, 0}, {0.5, 2}, {1, 0}}};
        const QList<QPolygonF> parts = visibleParts(plot, outline(plot, peak, &Point::y));
        QCOMPARE(parts.size(), 2);
        CHECK_NEAR(parts.front().back().x(), 25, 0.2);
        CHECK_NEAR(parts.back().front().x(), 75, 0.2);
    }

    void aPictureHasItsSizeResolutionAndBackground() {
        const Chart chart = runOf({"A", "B"}).charts.front();
        const QImage clear =
            QImage::fromData(chartFile(chart, ChartFormat::Png, {{4, 3}, 200, Background::Transparent}));
        QCOMPARE(clear.size(), QSize(800, 600));
        QCOMPARE(clear.dotsPerMeterX(), 7'874);
        QCOMPARE(clear.pixelColor(0, 0).alpha(), 0);
        const QImage dark =
            QImage::fromData(chartFile(chart, ChartFormat::Png, {{4, 3}, 96, Background::Dark}));
        QCOMPARE_LT(dark.pixelColor(0, 0).lightness(), 60);
        CHECK_CONTAINS(refusalOf([&] { chartFile(chart, ChartFormat::Png, {{400, 300}, 96}); }), "12,000");
    }

    void aChartsDataEndsOnTheRunsOwnFigures() {
        const RunView view = viewAt(passkey(2'000), 2'000);
        IntervalCache intervals;
        const DataTable::Line last =
            chartData(runChart(RunChart::Cumulative, view, nullptr, {}, intervals)).lines.back();
        QCOMPARE(std::get<double>(last[0]), 2'000);
        QCOMPARE(std::get<double>(last[2]), view.readings[1].visitors() / 2'000);
    }

    void exportedCountsImportBackUnchanged() {
        QVERIFY(rc::check([this] {
            const Dataset data = pickDataset();
            const QString path = folder_.filePath("counts");
            writeFile(path, tableFile(countsTable(data), pick(0, 1) == 0 ? ChartFormat::Csv : ChartFormat::Xlsx)
                                .toStdString());
            ImportPreview preview;
            const Dataset back = importTables({{path}}, {}, preview).data;
            RC_ASSERT(back.variants == data.variants);
            RC_ASSERT(back.segments == data.segments);
            RC_ASSERT(back.periods == data.periods);
            RC_ASSERT(back.cells == data.cells);
        }));
    }

    void soDoCountsThatAreAllOnesAndZeros() {
        const Dataset data = Dataset::ofCounts({{"A", {1, 1}}, {"B", {0, 0}}, {"C", {0, 1}}});
        QCOMPARE(importText(tableFile(countsTable(data), ChartFormat::Csv)).data.cells, data.cells);
    }

    void aPdfLosesNothingOfTheReport() {
        ImportPreview preview;
        const Dataset data = importTables({{TEST_DATA "two_weeks.csv"}}, {}, preview).data;
        std::size_t checks = 0;
        for (const Report& report : {analysisReport(examine(data, {}), data), runOf(awkwardNames)}) {
            const QString text = textOfPdf(reportPdf(report, "test")).remove(' ');
            for (const std::string& check : report.checks) CHECK_CONTAINS(text, qt(check).remove(' '));
            checks += report.checks.size();
            CHECK_CONTAINS(text, qt(report.more.front().table.columns.back().help).remove(' '));
        }
        QCOMPARE_GT(checks, 0U);
    }

    void chartsOfManyVariantsSaySoAndRepeatNoColour() {
        std::vector<NamedCounts> counts;
        for (int i = 0; i < 200; ++i)
            counts.push_back({"V" + std::to_string(i), {i % 12 == 0 ? 30.0 : 10.0, 100}});
        const Dataset data = Dataset::ofCounts(counts);
        const Chart chart = analysisReport(examine(data, {}), data).charts.at(1);
        CHECK_CONTAINS(chart.caption, "12 of 200");
        for (std::size_t i = 0; i < 12; ++i) QCOMPARE(chart.series.at(i).colour.value(), i);
    }

    void aPdfJoinsArabicLettersAndNoOthers() {
        QBuffer file;
        const QFont font = paperFont(13, QPdfWriter(&file));
        const auto shapesIn = [&](const QString& text) {
            QTextLayout layout(text, font);
            layout.beginLayout();
            layout.createLine();
            layout.endLayout();
            const QList<quint32> glyphs = layout.glyphRuns().at(0).glyphIndexes();
            return std::set(glyphs.begin(), glyphs.end()).size();
        };
        QCOMPARE(shapesIn("ببب"), 3); // one letter: at the start, in the middle and at the end
        QCOMPARE(shapesIn("fi"), 2);
    }

    void aReportOpensWithTheVerdictAndEndsWithTheMethod() {
        const Dataset data = Dataset::ofCounts({{"A", {10, 100}}, {"B", {15, 100}}});
        const QString text = textOfPdf(reportPdf(analysisReport(examine(data, {}), data), "test.csv"));
        qsizetype at = 0;
        for (const char* part : {"Inconclusive: B leads with a 85.3% chance", "may be luck", "Visitors",
                                 "What each rate could be", "overlap means doubt", "Data checks", "Method",
                                 "Beta(1, 1)", "Random seed", "test.csv", "Version"}) {
            at = text.indexOf(part, at);
            QVERIFY2(at >= 0, part);
        }
    }
};

} // namespace banditlab

WINDOW_TEST_MAIN(banditlab::FilesTest)
#include "files_test.moc"
