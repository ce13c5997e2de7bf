#pragma once

#include <QWidget>

#include "ui/widgets/job.h"

namespace banditlab {

/// A job's progress and Cancel, in a row that keeps its height when there is nothing to show.
class JobStatus : public QWidget {
    Q_OBJECT

public:
    explicit JobStatus(Job& job);

signals:
    /// After a Cancel, the user wants the work done after all.
    void restartRequested();
};

} // namespace banditlab
