#include "ui/simulate/chart_grid.h"

#include <QMenu>
#include <QToolButton>

#include "core/base/number_text.h"
#include "ui/widgets/look.h"

namespace banditlab {

ChartGrid::ChartGrid(Editor& editor)
    : ChartBoard(2, 2, [this](std::size_t place, const Zooms& zooms) { return chartAt(place, zooms); }),
      editor_(editor),
      others_(editor.document()) {
    connect(&others_, &OtherRunsSource::changed, this, &ChartGrid::refresh);
    for (std::size_t place = 0; place < kinds_.size(); ++place) addMenus(place);
    connect(&editor.playback(), &Playback::updated, this, &ChartGrid::refresh);
    connect(&editor.playback(), &Playback::moved, this, [this] {
        if (editor_.playback().position() == 0) resetZoom();
    });
    connect(&editor, &Editor::hideTrueRatesChanged, this, &ChartGrid::refresh);
}

void ChartGrid::addMenus(std::size_t place) {
    QToolButton* window = card(place)->addMenuButton(tr("Change"));
    window->setAccessibleName(tr("Rolling window"));
    window->setToolTip(tr("How many users count as recent"));
    for (const UserCount users : {50, 100, 200, 500, 1'000, 2'000, 5'000, 10'000, 50'000, 100'000, 1'000'000}) {
        window->menu()->addAction(qt(counted(static_cast<double>(users), "user")), this, [this, users] {
            rollingWindow_ = users;
            refresh();
        });
    }
    QMenu* kinds = card(place)->addTitleMenu();
    for (const RunChartInfo& info : runCharts) {
        const auto choose = [this, place, window, &info] {
            kinds_[place] = info.kind;
            window->setVisible(info.kind == RunChart::Rolling);
            refresh();
        };
        kinds->addAction(tr(info.caption), this, choose);
        if (info.kind == kinds_[place]) choose();
    }
}

void ChartGrid::setTimeAxis(TimeAxis axis) {
    timeAxis_ = axis;
    resetZoom();
}

ChartOptions ChartGrid::options() const {
    return {timeAxis_,
            rollingWindow_,
            editor_.hidesTrueRates(),
            {},
            {},
            editor_.document().project().comparedName(),
            others_.runs().get()};
}

std::optional<Chart> ChartGrid::chartAt(std::size_t place, const Zooms& zooms) {
    const std::shared_ptr<const Snapshot>& snapshot = editor_.playback().snapshot();
    if (!snapshot) return Chart();
    ChartOptions zoomed = options();
    std::tie(zoomed.timeZoom, zoomed.rateZoom) = std::tie(zooms.time, zooms.rate);
    return runChart(kinds_[place], *snapshot->run, snapshot->rival.get(), zoomed, intervals_);
}

} // namespace banditlab
