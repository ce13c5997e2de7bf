#include "ui/widgets/job.h"

namespace banditlab {

void Job::cancel() {
    if (!isBusy()) return;
    threads_.at(latest_).request_stop();
    ++latest_;
    emit cancelled();
}

void Job::start(Work work) {
    cancel();
    ++latest_;
    emit started();
    threads_[latest_] = std::jthread([this, number = latest_, work = std::move(work)](
                                         const std::stop_token& stop) { run(number, work, stop); });
}

// On the work's own thread.
void Job::run(int number, const Work& work, const std::stop_token& stop) {
    const Post post = [this, number](std::function<void()> act) {
        QMetaObject::invokeMethod(this, [this, number, act = std::move(act)] {
            if (number == latest_) act();
        });
    };
    constexpr double leastReportedStep = 0.005;
    double reported = 0;
    const auto listener = [&](double done) {
        if (done >= reported + leastReportedStep) {
            reported = done;
            post([this, done] { emit progressed(done); });
        }
    };
    try {
        work({stop, listener}, post);
    } catch (const std::exception& fault) {
        // Cancelled work throws too, but its post is dropped.
        post([this, why = QString(fault.what())] { emit failed(why); });
    }
    QMetaObject::invokeMethod(this, [this, number] { finish(number); });
}

void Job::finish(int number) {
    threads_.erase(number);
    if (number != latest_) return;
    done_ = number;
    emit finished();
}

} // namespace banditlab
