#pragma once

#include "ui/charts/result_page.h"
#include "ui/document/editor.h"

namespace banditlab {

class ChartGrid;

/// The live run: settings on the left; headline, alerts, charts, timeline and table on the right.
class SimulatePage : public ResultPage {
    Q_OBJECT

public:
    explicit SimulatePage(Editor& editor);

    std::optional<Report> report() const override;
    std::optional<Dataset> counts() const override;

    ChartGrid& charts() const { return *charts_; }

private:
    const Playback& playback_;
    ChartGrid* charts_;
};

} // namespace banditlab
