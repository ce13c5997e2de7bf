#include "ui/shell/export_menu.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QUrl>

#include "core/base/whole_file.h"
#include "core/import/counts_table.h"
#include "ui/export/export_dialog.h"
#include "ui/export/report_file.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/notice_bar.h"
#include "ui/widgets/save_dialog.h"

namespace banditlab {

ExportMenu::ExportMenu(std::function<Subject()> subject, NoticeBar& notices)
    : QMenu(tr("&Export"), notices.window()), subject_(std::move(subject)), notices_(notices) {
    addAction(tr("&Report…"), Qt::CTRL | Qt::Key_P, this, &ExportMenu::askForReport);
    addAction(tr("&All charts…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this, [this] {
        if (pageIsFinished()) openDialog(subject_().page->shownCharts(), notices_.window());
    });
    QAction* counts = addAction(tr("&Counts…"), this, &ExportMenu::askForCounts);
    connect(this, &QMenu::aboutToShow, this,
            [this, counts] { counts->setEnabled(subject_().page->counts().has_value()); });
}

bool ExportMenu::eventFilter(QObject* watched, QEvent* event) try {
    const auto* request = dynamic_cast<const ChartRequest*>(event);
    if (request == nullptr) return false;
    if (!pageIsFinished()) return true;
    if (request->action == ChartRequest::Export) {
        openDialog({request->chart}, static_cast<QWidget*>(watched));
    } else {
        ExportDialog::copy(request->chart);
        notices_.showHint(tr("The chart is on the clipboard."));
    }
    return true;
} catch (const std::exception& fault) {
    notices_.showError(sentence(fault.what()));
    return true;
}

bool ExportMenu::pageIsFinished() {
    const bool unfinished = subject_().page->isUnfinished();
    if (unfinished) notices_.showHint(tr("This page has not finished calculating. Export it when it has."));
    return !unfinished;
}

void ExportMenu::openDialog(std::vector<Chart> charts, QWidget* parent) {
    std::erase_if(charts, [](const Chart& chart) { return chart.series.empty(); });
    if (charts.empty()) return notices_.showHint(tr("There is nothing to export yet."));
    auto* dialog = new ExportDialog(std::move(charts), parent);
    connect(dialog, &ExportDialog::exported, &notices_, &NoticeBar::showHint);
    dialog->open();
}

void ExportMenu::askForReport() {
    if (!pageIsFinished()) return;
    if (!subject_().page->reporter()) return notices_.showHint(tr("There is nothing to report yet."));
    const QString path =
        askWhereToSave(notices_.window(), tr("Export a report"), {{tr("PDF"), "pdf"}, {tr("Web page"), "html"}},
                       exportFolder(), "report.pdf");
    if (!path.isEmpty()) saveReport(path);
}

void ExportMenu::askForCounts() {
    const QString path =
        askWhereToSave(notices_.window(), tr("Export the counts"),
                       {{tr("CSV"), "csv"}, {tr("Excel workbook"), "xlsx"}}, exportFolder(), "counts.csv");
    if (!path.isEmpty()) saveCounts(path);
}

void ExportMenu::saveReport(const QString& path) {
    const auto [page, source] = subject_();
    const auto write = path.endsWith(".html", Qt::CaseInsensitive) ? reportHtml : reportPdf;
    if (const auto report = page->reporter(); pageIsFinished() && report)
        save(path, [write, report, name = source] { return write(report(), name); });
}

void ExportMenu::saveCounts(const QString& path) {
    const ChartFormat format =
        path.endsWith(".xlsx", Qt::CaseInsensitive) ? ChartFormat::Xlsx : ChartFormat::Csv;
    if (const auto counts = subject_().page->counts())
        save(path, [counts, format] { return tableFile(countsTable(*counts), format); });
}

void ExportMenu::save(const QString& path, const std::function<QByteArray()>& bytes) {
    notices_.showHint(tr("Writing %1…").arg(path));
    writer_.start([path, bytes] { writeFile(path, bytes().toStdString()); },
                  [this, path](const QString& fault) {
                      if (!fault.isEmpty()) return notices_.showError(fault + '.');
                      noteExported(path);
                      notices_.showOffer(
                          tr("Saved %1.").arg(path),
                          {{tr("Open"), [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); }}});
                  });
}

} // namespace banditlab
