#pragma once

#include <QFrame>

#include "core/sim/run_view.h"

class QLabel;
class QToolButton;

namespace banditlab {

class LineLabel;

/// The most pressing alert, and a way to see the rest. Once it has appeared it keeps its place for the rest of
/// the run, so that alerts which come and go do not shake the charts.
class AlertStrip : public QFrame {
    Q_OBJECT

public:
    AlertStrip();

    void present(const RunView& view);

private:
    void arrange();

    QLabel* icon_;
    std::array<LineLabel*, 5> lines_{};
    QToolButton* more_;
    QStringList texts_;
};

} // namespace banditlab
