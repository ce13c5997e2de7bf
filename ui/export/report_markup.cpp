#include "ui/export/report_markup.h"

#include <algorithm>
#include <set>
#include <span>

#include <QCoreApplication>
#include <QDate>
#include <QLocale>

#include "core/base/number_text.h"
#include "ui/theme/colours.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/short_names.h"

namespace banditlab {
namespace {

constexpr auto style = R"(
body { color: #1c2333; font-size: 13px; }
h1 { font-size: 22px; margin-top: 6px; margin-bottom: 6px; }
h2 { font-size: 15px; margin-top: 22px; margin-bottom: 6px; }
p { margin-top: 0; margin-bottom: 8px; }
ul { margin-top: 0; margin-bottom: 0; }
li { margin-bottom: 4px; }
table { border-collapse: collapse; margin-top: 8px; margin-bottom: 10px; }
th, td { font-size: 11px; padding: 4px; border-bottom: 1px solid #dde2ea; }
th { color: #5b6678; font-weight: normal; vertical-align: bottom; }
td.above { border-bottom: 0 solid white; padding-bottom: 0; }
p.brief { white-space: nowrap; margin-bottom: 0; }
p.wordy { margin-bottom: 0; }
.note { color: #5b6678; font-size: 11px; }
)";

QString literal(const std::string& text) {
    return wellFormed(qt(text)).toHtmlEscaped();
}

// Left to itself, Qt breaks words and figures in the middle sooner than it widens a column.
QString cell(const char* tag, const QString& side, const QString& content) {
    constexpr qsizetype longestUnbroken = 28;
    const char* kind = content.size() <= longestUnbroken ? "brief" : "wordy";
    return QString("<%1><p align=%2 class=%3>%4</p></%1>").arg(tag, side, kind, content);
}

QString dotOf(const Table::Row& row) {
    if (!row.colour) return {};
    return QString("<span style=\"color:%1\">●</span>&nbsp;")
        .arg(variantColour(row.colour, lightPalette()).name());
}

QString headerMarkup(const Table& table) {
    const bool wrapTitles = table.columns.size() > 5;
    QString html = "<thead><tr>";
    for (const Table::Column& column : table.columns) {
        QString title = literal(column.title);
        if (const qsizetype space = titleBreak(title); wrapTitles && space > 0) title.replace(space, 1, "<br>");
        html += cell("th", &column == &table.columns.front() ? "left" : "right", title);
    }
    return html + "</tr></thead>\n";
}

QString rowsMarkup(const Table& table) {
    std::vector<Table::Row> rows;
    for (std::size_t index = 0; index < table.rowCount; ++index) rows.push_back(table.row(index));
    // Beside many figures there is no room for long names, so each then has a line of its own.
    const bool manyFigures = table.columns.size() > 4;
    const auto hasLongName = [](const Table::Row& row) { return qt(row.cells.front()).size() > 20; };
    const bool namesAbove = manyFigures && std::ranges::any_of(rows, hasLongName);
    QString html;
    for (const Table::Row& row : rows) {
        const QString name = dotOf(row) + literal(row.cells.front());
        if (namesAbove)
            html += QString("<tr><td class=above colspan=%1>%2</td></tr><tr><td></td>")
                        .arg(row.cells.size())
                        .arg(name);
        else
            html += QString("<tr><td>%1</td>").arg(name);
        for (const std::string& text : std::span(row.cells).subspan(1))
            html += cell("td", "right", literal(text));
        html += "</tr>\n";
    }
    return html;
}

/// What the columns mean, leaving out those that explain themselves.
QString legendOf(const Table& table) {
    std::set<std::string> said{""}; // so that a column with no help is left out too
    QStringList entries;
    for (const auto& [title, help, technical] : table.columns)
        if (title != "Visitors" && title != "Conversions" && said.insert(help).second)
            entries << QString("<b>%1.</b> %2").arg(literal(title), literal(help));
    return entries.empty() ? "" : "<p class=note>" + entries.join(' ') + "</p>\n";
}

QString tableMarkup(const Report::Excerpt& excerpt) {
    const auto& [table, allRows] = excerpt;
    if (table.rowCount == 0) return {};
    QString html = "<table width=\"100%\">" + headerMarkup(table) + rowsMarkup(table) + "</table>\n";
    if (allRows > table.rowCount)
        html += QString("<p class=note>These are the first %1 of %2.</p>\n")
                    .arg(table.rowCount)
                    .arg(qt(grouped(static_cast<double>(allRows))));
    return html + legendOf(table);
}

QSizeF figureSize(const Chart& chart) {
    const auto named = static_cast<double>(std::ranges::count(chart.series, true, &Series::labelled));
    const bool longNames =
        std::ranges::any_of(chart.series, [](const Series& series) { return series.name.size() > 30; });
    if (std::ranges::any_of(chart.series, &Series::isRow)) {
        constexpr double heightAroundRows = 112;
        const double rowHeight = longNames ? 31 : 22;
        return {reportWidth, heightAroundRows + named * rowHeight};
    }
    constexpr double usualHeight = 290;
    constexpr double mostHeight = 470;
    constexpr double heightPerName = 15;
    const bool needsKey = longNames || named > 6;
    return {reportWidth, needsKey ? std::min(mostHeight, usualHeight + heightPerName * named) : usualHeight};
}

} // namespace

QString reportMarkup(const Report& report, const QString& source, const QString& moreStyle,
                     const std::function<QString(const Figure&)>& place) {
    QString html = QString(
                       "<!DOCTYPE html>\n<html lang=en><head><meta charset=utf-8>\n"
                       "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
                       "<title>%1</title>\n<style>%2%3</style></head><body>\n")
                       .arg(literal(report.subject), style, moreStyle);
    html += QString("<p class=note>%1 · %2 · %3</p>\n<h1>%4</h1>\n<p>%5</p>\n<p>%6</p>\n")
                .arg(literal(report.subject), literal(source.toStdString()),
                     QLocale::c().toString(QDate::currentDate(), "d MMMM yyyy"), literal(report.verdict.title),
                     literal(report.verdict.detail), literal(report.advice));
    if (!report.basis.empty())
        html += QString("<p><b>What was counted.</b> %1</p>\n").arg(literal(report.basis));
    html += tableMarkup(report.table);
    for (const Chart& chart : report.charts)
        if (!chart.series.empty()) html += place({.chart = chart, .size = figureSize(chart), .inReport = true});
    if (!report.more.empty()) html += "<h2>More figures</h2>\n";
    for (const Report::Excerpt& table : report.more) html += tableMarkup(table);

    QStringList checks;
    for (const std::string& check : report.checks) checks << "<li>" + literal(check) + "</li>\n";
    if (!checks.empty()) html += "<h2>Data checks</h2>\n<ul>" + checks.join("") + "</ul>\n";

    std::vector<Report::Fact> method = report.method;
    method.push_back({"Source", source.toStdString()});
    method.push_back({"Version", "Banditlab " + QCoreApplication::applicationVersion().toStdString()});
    html += "<h2>Method</h2>\n<table width=\"100%\">";
    for (const auto& [name, text] : method)
        html += QString("<tr><td width=\"24%\" class=note>%1</td><td>%2</td></tr>\n")
                    .arg(literal(name), literal(text));
    return html + "</table>\n</body></html>\n";
}

} // namespace banditlab
