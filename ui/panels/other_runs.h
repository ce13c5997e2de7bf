#pragma once

#include "core/report/study_charts.h"
#include "ui/document/document.h"
#include "ui/widgets/job.h"

namespace banditlab {

/// What else could have happened: a thousand other runs of the active scenario, made again after every edit.
class OtherRunsSource : public QObject {
    Q_OBJECT

public:
    explicit OtherRunsSource(const Document& document);

    void setWanted(bool wanted);
    /// Null while they are not wanted, or not ready.
    const std::shared_ptr<const OtherRuns>& runs() const { return runs_; }

signals:
    void changed();

private:
    void refresh();

    const Document& document_;
    bool wanted_ = false;
    std::shared_ptr<const Scenario> scenario_;
    std::shared_ptr<const OtherRuns> runs_;
    Job job_;
};

} // namespace banditlab
