#include "ui/widgets/job_status.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace banditlab {

JobStatus::JobStatus(Job& job) {
    auto* bar = new QProgressBar;
    bar->setRange(0, 1'000);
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

    const auto showState = [=](bool busy, bool cancelled) {
        bar->setVisible(busy || cancelled);
        cancel->setVisible(busy);
        restart->setVisible(cancelled);
    };
    connect(&job, &Job::started, this, [=] {
        bar->setValue(0);
        showState(true, false);
    });
    connect(&job, &Job::progressed, bar, [bar](double done) { bar->setValue(qRound(1'000 * done)); });
    connect(&job, &Job::finished, this, [=] { showState(false, false); });
    connect(&job, &Job::cancelled, this, [=] { showState(false, true); });
    connect(cancel, &QPushButton::clicked, &job, &Job::cancel);
    connect(restart, &QPushButton::clicked, this, &JobStatus::restartRequested);
}

} // namespace banditlab
