#pragma once

#include "core/import/importer.h"
#include "ui/document/project_editor.h"
#include "ui/panels/result_page.h"
#include "ui/widgets/job.h"

namespace banditlab {

class CountsPanel;
class FindingsView;

/// Real counts on the left; on the right the answer, which follows every edit.
class AnalysePage : public ResultPage {
    Q_OBJECT

public:
    explicit AnalysePage(ProjectEditor& editor);

    Reporter reporter() const override;
    bool isUnfinished() const override { return job_.isBusy(); }
    std::optional<Dataset> counts() const override;
    void showOnly(const std::vector<std::string>& names) override;

    void askToImport();
    void import(const QStringList& paths);
    void paste();

private:
    void refresh();
    void simulateFromFindings(bool withEvidence);
    void openDialog(std::vector<ImportInput> inputs);

    ProjectEditor& editor_;
    CountsPanel* counts_;
    FindingsView* findings_;
    std::shared_ptr<const Dataset> data_; ///< what the latest job was given
    AnalysisOptions options_;
    Job job_;
};

} // namespace banditlab
