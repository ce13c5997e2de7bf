#pragma once

#include <QWidget>

#include "core/study/study.h"
#include "ui/document/editor.h"
#include "ui/widgets/job.h"

class QComboBox;

namespace banditlab {

class ChartBoard;
class HeadlineView;
class TableView;

/// Thousands of runs of each scenario, on the same users. Results sharpen as they come, and start again at
/// every edit. Nothing runs while the page is hidden.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    explicit ComparePage(Editor& editor);

    struct Results {
        std::vector<Scenario> scenarios;
        std::vector<std::string> names;
        std::int64_t runs = 0; ///< asked for
        Study study;
        std::vector<std::optional<RunningMean>> audits;
    };

    const std::shared_ptr<const Results>& results() const { return results_; }
    bool isBusy() const { return job_.isBusy(); }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    static void compute(Results results, const Progress& progress,
                        const std::function<void(const Results&)>& deliver);
    QWidget* makeRunOpener();
    void openRun(std::int64_t run);
    void refresh();
    void present(std::shared_ptr<const Results> results);
    void showProblem(const QString& why);

    Editor& editor_;
    HeadlineView* headline_;
    QWidget* body_;
    ChartBoard* charts_;
    TableView* table_;
    QComboBox* opened_;
    std::optional<Results> asked_;
    std::shared_ptr<const Results> results_;
    Job job_;
};

} // namespace banditlab
