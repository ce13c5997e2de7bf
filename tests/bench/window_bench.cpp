#include <benchmark/benchmark.h>

#include <QChartView>
#include <QGridLayout>
#include <QLineSeries>
#include <QValueAxis>

#include "core/report/run_charts.h"
#include "tests/support/scenarios.h"
#include "tests/support/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/theme/colours.h"

namespace banditlab {
namespace {

constexpr UserCount endless = 10'000'000'000;

// Close rates and a short memory keep all ten lines busy, which is the costly case.
Scenario tenBusyVariants() {
    Scenario scenario = spread(10, 0.68, 0.70, endless);
    scenario.experiment.memory = Decay{0.999999};
    return scenario;
}

/// The same chart from Qt Charts' own series, used as its documentation advises.
class StockChart : public QChartView {
public:
    StockChart() {
        setRenderHint(QPainter::Antialiasing);
        chart()->legend()->hide();
        chart()->addAxis(x_, Qt::AlignBottom);
        chart()->addAxis(y_, Qt::AlignLeft);
    }

    void setChart(const Chart& shown) {
        while (lines_.size() < shown.series.size()) {
            QLineSeries* line = lines_.emplace_back(new QLineSeries);
            line->setPen(QPen(variantColour(lines_.size()), 2));
            chart()->addSeries(line);
            line->attachAxis(x_);
            line->attachAxis(y_);
        }
        // Every change of range recomputes every series, so this one moves only in steps.
        x_->setRange(0, shown.overTime ? roundUp(shown.x.range.high) : 1);
        y_->setRange(0, roundUp(shown.y.range.high));
        if (!shown.overTime) x_->setRange(0.65, 0.73);
        for (std::size_t i = 0; const Series& series : shown.series) {
            QList<QPointF> points;
            for (const Point& point : series.points) points << QPointF(point.x, point.y);
            lines_[i++]->replace(points);
        }
    }

private:
    QValueAxis* x_ = new QValueAxis;
    QValueAxis* y_ = new QValueAxis;
    std::vector<QLineSeries*> lines_;
};

/// Four charts alone, each frame from a fresh snapshot of an engine that runs flat out.
template <class View>
void fourCharts(benchmark::State& state) {
    QWidget page;
    auto* grid = new QGridLayout(&page);
    std::array<View*, 4> views{};
    for (int i = 0; i < 4; ++i) grid->addWidget(views[i] = new View, i / 2, i % 2);
    page.resize(1200, 560);
    page.show();

    Worker worker([] {});
    worker.send(command::Load{shared(tenBusyVariants())});
    worker.send(command::Play{});
    IntervalCache intervals;
    for ([[maybe_unused]] auto iteration : state) {
        state.PauseTiming();
        std::shared_ptr<const Snapshot> snapshot;
        while (!snapshot) snapshot = worker.take();
        state.ResumeTiming();
        for (int i = 0; i < 4; ++i)
            views[i]->setChart(runChart(runCharts[i].kind, *snapshot->run, nullptr, {}, intervals));
        for (int pass = 0; pass < 3; ++pass) QCoreApplication::processEvents(); // lay out, mark, paint
    }
}

BENCHMARK(fourCharts<ChartView>)->Iterations(300)->Unit(benchmark::kMillisecond);
BENCHMARK(fourCharts<StockChart>)->Iterations(300)->Unit(benchmark::kMillisecond);

void awaitFrame(Playback& playback) {
    QEventLoop loop;
    QObject::connect(&playback, &Playback::updated, &loop, &QEventLoop::quit);
    loop.exec();
}

/// The whole window. Time is from one frame to the next; CPU is the window's own work in a frame.
void liveWindow(benchmark::State& state, const Scenario& scenario) {
    auto window = std::make_unique<WindowDriver>();
    window->load(scenario);
    window->playback().setPace(command::Pace::flatOut);
    window->playback().play();
    QElapsedTimer clock;
    const auto lap = [&clock] {
        const double milliseconds = static_cast<double>(clock.nsecsElapsed()) / 1e6;
        clock.start();
        return milliseconds;
    };
    double worst = 0;
    clock.start();
    for ([[maybe_unused]] auto iteration : state) {
        awaitFrame(window->playback());
        worst = std::max(worst, lap());
    }
    state.counters["worst_ms"] = worst;

    window->playback().pause();
    while (!window->playback().isCurrent()) awaitFrame(window->playback());
    state.counters["pause_ms"] = lap();
    window->playback().play();
    awaitFrame(window->playback());
    lap();
    window.reset();
    state.counters["close_ms"] = lap();
}

BENCHMARK_CAPTURE(liveWindow, 10_variants, tenBusyVariants())->Iterations(300)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(liveWindow, 1000_variants, spread(1'000, 0.01, 0.05, endless))
    ->Iterations(300)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace banditlab
