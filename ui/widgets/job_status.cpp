#include "ui/widgets/job_status.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace banditlab {

JobStatus::JobStatus(Job& job) {
    constexpr int barSteps = 1'000;
    auto* bar = new QProgressBar;
    bar->setRange(0, barSteps);
    bar->setTextVisible(false);
    auto* cancel = new QPushButton(tr("Cancel"));
    auto* restart = new QPushButton(tr("Start again"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    for (QWidget* part : std::initializer_list<QWidget*>{bar, cancel, restart}) {
        row->addWidget(part);
        part->hide();
    }
    setMinimumHeight(cancel->sizeHint().height() + 4);

    enum class State { Idle, Busy, Cancelled };
    const auto showState = [=](State state) {
        bar->setVisible(state != State::Idle);
        cancel->setVisible(state == State::Busy);
        restart->setVisible(state == State::Cancelled);
    };
    connect(&job, &Job::started, this, [=] {
        bar->setValue(0);
        showState(State::Busy);
    });
    connect(&job, &Job::progressed, bar, [bar](double done) { bar->setValue(qRound(barSteps * done)); });
    connect(&job, &Job::finished, this, [=] { showState(State::Idle); });
    connect(&job, &Job::cancelled, this, [=] { showState(State::Cancelled); });
    connect(cancel, &QPushButton::clicked, &job, &Job::cancel);
    connect(restart, &QPushButton::clicked, this, &JobStatus::restartRequested);
}

} // namespace banditlab
