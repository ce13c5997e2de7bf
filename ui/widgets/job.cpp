#include "ui/widgets/job.h"

namespace banditlab {

void Job::cancel() {
    if (!isBusy()) return;
    threads_.at(latest_++).request_stop();
    emit cancelled();
}

void Job::start(Work work) {
    cancel();
    ++latest_;
    emit started();
    threads_[latest_] =
        std::jthread([this, number = latest_, work = std::move(work)](const std::stop_token& stop) {
            const Post post = [this, number](std::function<void()> act) {
                QMetaObject::invokeMethod(this, [this, number, act = std::move(act)] {
                    if (number == latest_) act();
                });
            };
            double shown = 0;
            const auto listener = [&](double done) {
                if (done >= shown + 0.005) post([this, done = shown = done] { emit progressed(done); });
            };
            try {
                work({stop, listener}, post);
            } catch (const std::exception& fault) {
                post([this, why = QString(fault.what())] {
                    emit failed(why);
                }); // if it was cancelled, nobody hears
            }
            QMetaObject::invokeMethod(this, [this, number] {
                threads_.erase(number);
                if (number != latest_) return;
                done_ = number;
                emit finished();
            });
        });
}

} // namespace banditlab
