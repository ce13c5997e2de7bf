#include "ui/analyse/analyse_page.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QScrollArea>

#include "core/report/analysis_report.h"
#include "core/report/descriptions.h"
#include "core/study/from_analysis.h"
#include "ui/analyse/counts_panel.h"
#include "ui/analyse/findings_view.h"
#include "ui/analyse/import_dialog.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {

AnalysePage::AnalysePage(ProjectEditor& editor)
    : editor_(editor), counts_(new CountsPanel(editor)), findings_(new FindingsView) {
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setWidgetResizable(true);
    scroll->setWidget(findings_);
    scroll->setAccessibleName(tr("Findings"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(10);
    row->addWidget(counts_);
    row->addWidget(scroll, 1);

    connect(counts_, &CountsPanel::importRequested, this, &AnalysePage::askToImport);
    connect(counts_, &CountsPanel::pasteRequested, this, &AnalysePage::paste);
    connect(findings_, &FindingsView::simulateRequested, this, &AnalysePage::simulateFromFindings);
    connect(&job_, &Job::failed, this, [this](const QString& why) {
        findings_->presentProblem(tr("No verdict yet."), why + (why.endsWith('?') ? "" : "."));
    });
    connect(&editor.document(), &Document::changed, this, &AnalysePage::refresh);
    refresh();
}

void AnalysePage::simulateFromFindings(bool withEvidence) {
    const auto& [counts, findings] = *findings_->examined();
    Scenario scenario = scenarioFrom(findings.analysis, *counts, withEvidence);
    scenario.seed = editor_.scenario().seed;
    QStringList notes(qt(headStartText(scenario)));
    if (scenario.experiment.variants.size() < counts->variants.size())
        notes << tr(
            "The simulation has only the variants that were judged, up to the 1,000 likeliest to be best.");
    if (findings.analysis.metric.goal == Goal::Lowest)
        notes << tr("A simulation seeks the highest rate, so these are the rates of the opposite outcome.");
    editor_.simulateAndCompare("From the data", std::move(scenario));
    if (const QString text = notes.join(' ').trimmed(); !text.isEmpty()) emit editor_.noted(text);
}

void AnalysePage::refresh() {
    const Project& project = editor_.document().project();
    if (project.data == data_ && project.analysis == options_) return;
    const bool otherExperiment =
        data_ && data_->source != project.data->source && !project.data->source.empty();
    data_ = project.data;
    options_ = project.analysis;
    if (data_->variants.size() < 2) {
        job_.cancel();
        findings_->presentProblem(tr("Add the counts of at least two variants."),
                                  tr("Type them on the left, paste cells from a spreadsheet, or drop a CSV or "
                                     "Excel file on this window."));
        return;
    }
    if (otherExperiment) findings_->presentProblem(tr("Analysing…"), {});
    job_.start([this, counts = data_, options = options_](const Progress& progress, const Job::Post& post) {
        auto examined = std::make_shared<const Examined>(Examined{counts, examine(*counts, options, progress)});
        post([this, examined] { findings_->present(examined); });
    });
}

void AnalysePage::askToImport() {
    import(QFileDialog::getOpenFileNames(this, tr("Import data"), {},
                                         tr("Tables (*.csv *.tsv *.txt *.xlsx *.xlsm);;All files (*)")));
}

void AnalysePage::import(const QStringList& paths) {
    std::vector<ImportInput> inputs;
    for (const QString& path : paths) inputs.push_back({path});
    if (!inputs.empty()) openDialog(std::move(inputs));
}

void AnalysePage::paste() {
    const QString text = QApplication::clipboard()->text();
    if (text.trimmed().isEmpty())
        emit editor_.noted(tr("There is nothing to paste. Copy the cells in your spreadsheet first."));
    else if (!isVisible() || !counts_->pasteNumbers(text))
        openDialog({{tr("pasted cells"), text.toUtf8()}});
}

void AnalysePage::openDialog(std::vector<ImportInput> inputs) {
    auto* dialog = new ImportDialog(std::move(inputs), window());
    connect(dialog, &ImportDialog::imported, this, [this](const Dataset& counts) {
        editor_.editAnalysisInput(tr("Import %1").arg(qt(counts.source)),
                                  [&](AnalysisInput& input) { input.replaceData(counts); });
        editor_.setPage(Page::Analyse);
    });
    dialog->open();
}

ResultPage::Reporter AnalysePage::reporter() const {
    if (!findings_->examined()) return {};
    return [examined = findings_->examined()] { return analysisReport(examined->findings, *examined->data); };
}

std::optional<Dataset> AnalysePage::counts() const {
    return data_->variants.empty() ? std::nullopt : std::optional(*data_);
}

void AnalysePage::showOnly(const std::vector<std::string>& names) {
    counts_->setVisible(isAmong(names, "counts"));
    findings_->showOnly(names);
}

} // namespace banditlab
