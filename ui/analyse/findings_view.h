#pragma once

#include <QWidget>

#include "core/analysis/findings.h"
#include "ui/charts/chart_board.h"

class QLabel;

namespace banditlab {

class HeadlineView;
class TableView;

/// Findings, and the data that they are about. They never change, so any thread may read them.
struct Examined {
    std::shared_ptr<const Dataset> data;
    Findings findings;
};

/// The verdict, its caveats, the table, the charts, the segments and the next step.
class FindingsView : public QWidget {
    Q_OBJECT

public:
    FindingsView();

    void present(std::shared_ptr<const Examined> examined);
    /// Shows why there are no findings, and no stale ones.
    void presentProblem(const QString& title, const QString& why);
    void showOnly(const std::vector<std::string>& names);
    const std::shared_ptr<const Examined>& examined() const { return examined_; }

signals:
    void simulateRequested(bool withEvidence);

private:
    QWidget* makeNextStep();
    std::optional<Chart> chartAt(std::size_t place, const ChartBoard::Zooms& zooms) const;
    void setHeadline(const QString& title, const QString& detail);

    std::shared_ptr<const Examined> examined_;
    HeadlineView* headline_;
    QWidget* body_;
    QLabel* notes_;
    TableView* table_;
    ChartBoard* charts_;
    TableView* segments_;
    QLabel* nextStep_;
    QLabel* reading_;
    QWidget* notesCard_;
    QWidget* tableCard_;
    QWidget* segmentsCard_;
    QWidget* nextStepCard_;
    bool inLesson_ = false; ///< its own text then does the explaining
};

} // namespace banditlab
