#include "ui/panels/run_chart_grid.h"

#include <QMenu>
#include <QToolButton>

#include "core/base/number_text.h"
#include "core/report/served_user_chart.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr double longestAnimation = 1.8; // in seconds
constexpr double shortestAnimation = 0.15;

/// It ends a little before the next user comes.
double animationSeconds(const Playback& playback) {
    return playback.isPlaying() ? std::min(longestAnimation, 0.9 / playback.pace()) : longestAnimation;
}

} // namespace

RunChartGrid::RunChartGrid(ProjectEditor& editor)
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
    connect(&editor, &ProjectEditor::hideTrueRatesChanged, this, &RunChartGrid::refresh);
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
    for (std::size_t place = 0; place < kinds.size(); ++place) {
        places.push_back(place);
        setKind(place, runCharts[kinds[place]].kind);
    }
    constexpr UserCount shortRun = 2'000;
    constexpr UserCount windowForShortRun = 100;
    rollingWindow_ = editor_.scenario().users > shortRun ? ChartOptions().rollingWindow : windowForShortRun;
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
    const QVariantList kinds = choices.mid(1);
    for (std::size_t place = 0; place < kinds_.size(); ++place)
        setKind(place, runCharts[kinds[static_cast<qsizetype>(place)].toUInt() % runCharts.size()].kind);
}

// A user's turn is animated when the run has moved on by just that one, slowly enough to watch.
void RunChartGrid::followRun() {
    const Playback& playback = editor_.playback();
    const RunView& view = *playback.snapshot()->run;
    const UserCount moved = view.now.users() - shownUsers_;
    shownUsers_ = view.now.users();
    const double seconds = animationSeconds(playback);
    if (view.lastServed && moved == 1 && seconds > shortestAnimation) {
        animating_ = true;
        phase_.stop();
        phase_.setDuration(qRound(1'000 * seconds));
        phase_.start();
    } else if (!view.lastServed || moved != 0) {
        animating_ = false;
        phase_.stop();
    }
    refresh();
}

void RunChartGrid::setTimeAxis(TimeAxis axis) {
    timeAxis_ = axis;
    resetZoom();
}

ChartOptions RunChartGrid::options() const {
    return {.timeAxis = timeAxis_,
            .rollingWindow = rollingWindow_,
            .hideTrueRates = editor_.hidesTrueRates(),
            .rivalName = editor_.document().project().comparedName(),
            .others = others_.runs().get()};
}

std::optional<Chart> RunChartGrid::chartAt(std::size_t place, const Zooms& zooms) {
    const std::shared_ptr<const Snapshot>& snapshot = editor_.playback().snapshot();
    if (!snapshot) return Chart();
    if (kinds_[place] == RunChart::Posteriors && animating_ && snapshot->run->lastServed && !zooms.rate)
        return servedUserChart(*snapshot->run, phase_.currentValue().toDouble(), editor_.hidesTrueRates());
    ChartOptions zoomed = options();
    zoomed.timeZoom = zooms.time;
    zoomed.rateZoom = zooms.rate;
    return runChart(kinds_[place], *snapshot->run, snapshot->rival.get(), zoomed, intervals_);
}

} // namespace banditlab
