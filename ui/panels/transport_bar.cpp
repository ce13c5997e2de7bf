#include "ui/panels/transport_bar.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <QLabel>
#include <QRandomGenerator>
#include <QSlider>
#include <QToolButton>

#include "core/base/number_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr auto paces = std::to_array<double>(
    {0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 1e5, 1e6, command::Pace::flatOut});
constexpr double firstPace = 1e3;

/// Of five digits at most, and never the same as the last.
void pickAnotherSeed(ProjectEditor& editor) {
    constexpr int seeds = 100'000;
    editor.setSeed((editor.scenario().seed + QRandomGenerator::global()->bounded(1, seeds)) % seeds);
}

} // namespace

TransportBar::TransportBar(ProjectEditor& editor)
    : editor_(editor), speed_(new QSlider(Qt::Horizontal)), speedText_(new QLabel) {
    setWindowTitle(tr("Run"));

    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({14, 14});

    Playback& playback = editor.playback();
    const auto add = [this](const QString& caption, const QKeySequence& keys, const QString& tip, auto act) {
        QAction* action = addAction(caption, keys, this, act);
        action->setToolTip(QString("%1 (%2)").arg(tip, keys.toString(QKeySequence::NativeText)));
        action->setIconVisibleInMenu(false);
        runActions_ << action;
        widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
        return action;
    };
    run_ = add(tr("Run"), Qt::Key_F5, tr("Run or pause"), [this] { toggle(); });
    run_->setShortcuts({Qt::Key_F5, Qt::CTRL | Qt::Key_Return});
    step_ = add(tr("Step"), Qt::Key_F6, tr("Serve one user"), [&playback] { playback.step(); });
    add(tr("Restart"), Qt::CTRL | Qt::Key_R, tr("Go back to the first user. The events stay"),
        [&playback] { playback.seek(0); });
    add(tr("New seed"), Qt::CTRL | Qt::SHIFT | Qt::Key_R, tr("The same experiment, with other luck"),
        [&editor] { pickAnotherSeed(editor); });
    QWidget* runButton = widgetForAction(run_);
    setRole(runButton, "primary");
    runButton->setFixedWidth(fontMetrics().horizontalAdvance(tr("Run again")) + 44);

    addSpeedControls();
    connect(&playback, &Playback::updated, this, &TransportBar::refresh);
    run_->setIcon(QIcon(":/icons/play.svg"));
}

void TransportBar::addSpeedControls() {
    QLabel* caption = noteLabel(tr("Speed"));
    caption->setContentsMargins(18, 0, 4, 0);
    speed_->setObjectName("speed");
    speed_->setAccessibleName(tr("Speed"));
    speed_->setRange(0, paces.size() - 1);
    speed_->setPageStep(1);
    speed_->setFixedWidth(fontMetrics().averageCharWidth() * 16);
    connect(speed_, &QSlider::valueChanged, this, &TransportBar::setSpeed);
    setPace(firstPace);
    for (QWidget* part : std::initializer_list<QWidget*>{caption, speed_, speedText_}) addWidget(part);

    addSpeedAction(tr("Faster"), Qt::CTRL | Qt::Key_BracketRight, 1);
    addSpeedAction(tr("Slower"), Qt::CTRL | Qt::Key_BracketLeft, -1);
}

void TransportBar::addSpeedAction(const QString& name, const QKeySequence& keys, int notches) {
    auto* action = new QAction(name, this);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this,
            [this, notches] { speed_->setValue(speed_->value() + notches); });
    runActions_ << action;
}

bool TransportBar::isRunning() const {
    return editor_.playback().isPlaying() || editor_.playback().isReplaying();
}

bool TransportBar::atEnd() const {
    return editor_.playback().isCurrent() && editor_.playback().snapshot()->run->finished;
}

void TransportBar::toggle() {
    Playback& playback = editor_.playback();
    if (isRunning()) {
        playback.pause();
    } else {
        if (atEnd()) playback.seek(0);
        playback.play();
    }
    refresh();
}

void TransportBar::setSpeed(int notch) {
    const double pace = paces[notch];
    speedText_->setText(std::isinf(pace) ? tr("Flat out") : tr("%1/s").arg(qt(counted(pace, "user"))));
    editor_.playback().setPace(pace);
}

void TransportBar::setPace(double usersPerSecond) {
    speed_->setValue(static_cast<int>(std::ranges::lower_bound(paces, usersPerSecond) - paces.begin()));
}

void TransportBar::refresh() {
    const bool playing = isRunning();
    const QString resting = atEnd() ? tr("Run again") : tr("Run");
    const QString caption = playing ? tr("Pause") : resting;
    step_->setEnabled(!atEnd());
    if (caption == run_->text()) return;
    run_->setText(caption);
    run_->setIcon(QIcon(playing ? ":/icons/pause.svg" : ":/icons/play.svg"));
}

} // namespace banditlab
