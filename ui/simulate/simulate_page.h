#pragma once

#include <QWidget>

#include "ui/document/editor.h"

namespace banditlab {

class ChartGrid;

/// The live run: settings on the left; headline, alerts, charts, timeline and table on the right.
class SimulatePage : public QWidget {
    Q_OBJECT

public:
    explicit SimulatePage(Editor& editor);

    ChartGrid& charts() const { return *charts_; }

private:
    ChartGrid* charts_;
};

} // namespace banditlab
