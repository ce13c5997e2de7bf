#include "ui/panels/run_chart_grid.h"

#include <QMenu>
#include <QToolButton>

#include "core/base/number_text.h"
#include "core/report/turn_chart.h"
#include "ui/widgets/look.h"

namespace banditlab {
namespace {

constexpr double secondsToAct = 1.8;

} // namespace

RunChartGrid::RunChartGrid(Editor& editor)
    : ChartBoard(2, 2, [this](std::size_t place, const Zooms& zooms) { return chartAt(place, zooms); }),
      editor_(editor),
      others_(editor.document()) {
    connect(&others_, &OtherRunsSource::changed, this, &RunChartGrid::refresh);
    for (std::size_t place = 0; place < kinds_.size(); ++place) addMenus(place);
    connect(&editor.playback(), &Playback::updated, this, &RunChartGrid::followRun);
    phase_.setStartValue(0.0);
    phase_.setEndValue(1.0);
    connect(&phase_, &QVariantAnimation::valueChanged, this, &RunChartGrid::refresh);
    connect(&editor.playback(), &Playback::moved, this, [this] {
        if (editor_.playback().position() == 0) resetZoom();
    });
    connect(&editor, &Editor::hideTrueRatesChanged, this, &RunChartGrid::refresh);
}

void RunChartGrid::addMenus(std::size_t place) {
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
    for (const RunChartInfo& info : runCharts)
        kinds->addAction(tr(info.caption), this, [this, place, &info] { setKind(place, info.kind); });
    windowButtons_[place] = window;
    setKind(place, kinds_[place]);
}

void RunChartGrid::setKind(std::size_t place, RunChart kind) {
    kinds_[place] = kind;
    windowButtons_[place]->setVisible(kind == RunChart::Rolling);
    refresh();
}

void RunChartGrid::showKinds(const std::vector<std::size_t>& kinds, Qt::Orientation direction) {
    std::vector<std::size_t> places;
    for (const std::size_t kind : kinds) setKind(places.emplace_back(places.size()), runCharts[kind].kind);
    rollingWindow_ = editor_.scenario().users > 2'000 ? ChartOptions().rollingWindow : 100;
    showOnly(places, direction);
}

QVariantList RunChartGrid::choices() const {
    QVariantList all{static_cast<qlonglong>(rollingWindow_)};
    for (const RunChart kind : kinds_) all << static_cast<int>(kind);
    return all;
}

void RunChartGrid::setChoices(const QVariantList& choices) {
    if (choices.size() != std::ssize(kinds_) + 1) return;
    rollingWindow_ = std::max(1LL, choices.front().toLongLong());
    for (std::size_t place = 0; const QVariant& kind : choices.mid(1))
        setKind(place++, runCharts[kind.toUInt() % runCharts.size()].kind);
}

// A user is acted out when the run has moved on by just that one, slowly enough to watch.
void RunChartGrid::followRun() {
    const Playback& playback = editor_.playback();
    const RunView& view = *playback.snapshot()->run;
    const UserCount moved = view.now.users() - std::exchange(shownUsers_, view.now.users());
    const double seconds = playback.isPlaying() ? std::min(secondsToAct, 0.9 / playback.pace()) : secondsToAct;
    acting_ = view.turn && (moved == 0 ? acting_ : moved == 1 && seconds > 0.15);
    if (!acting_ || moved != 0) phase_.stop();
    if (acting_ && moved != 0) {
        phase_.setDuration(qRound(1'000 * seconds));
        phase_.start();
    }
    refresh();
}

void RunChartGrid::setTimeAxis(TimeAxis axis) {
    timeAxis_ = axis;
    resetZoom();
}

ChartOptions RunChartGrid::options() const {
    return {timeAxis_,
            rollingWindow_,
            editor_.hidesTrueRates(),
            {},
            {},
            editor_.document().project().comparedName(),
            others_.runs().get()};
}

std::optional<Chart> RunChartGrid::chartAt(std::size_t place, const Zooms& zooms) {
    const std::shared_ptr<const Snapshot>& snapshot = editor_.playback().snapshot();
    if (!snapshot) return Chart();
    if (kinds_[place] == RunChart::Posteriors && acting_ && snapshot->run->turn && !zooms.rate)
        return turnChart(*snapshot->run, phase_.currentValue().toDouble(), editor_.hidesTrueRates());
    ChartOptions zoomed = options();
    std::tie(zoomed.timeZoom, zoomed.rateZoom) = std::tie(zooms.time, zooms.rate);
    return runChart(kinds_[place], *snapshot->run, snapshot->rival.get(), zoomed, intervals_);
}

} // namespace banditlab
