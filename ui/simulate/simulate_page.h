#pragma once

#include "ui/document/project_editor.h"
#include "ui/panels/result_page.h"

namespace banditlab {

class RunChartGrid;
class SidePanel;

/// The live run: settings on the left; headline, alerts, charts, timeline and table on the right.
class SimulatePage : public ResultPage {
    Q_OBJECT

public:
    explicit SimulatePage(ProjectEditor& editor);

    Reporter reporter() const override;
    std::optional<Dataset> counts() const override;
    bool isUnfinished() const override { return playback_.isReplaying(); }
    void showOnly(const std::vector<std::string>& names) override;

    RunChartGrid& charts() const { return *charts_; }

private:
    const Playback& playback_;
    RunChartGrid* charts_;
    SidePanel* panel_;
    std::map<std::string_view, QWidget*> parts_; ///< by their names in a lesson
};

} // namespace banditlab
