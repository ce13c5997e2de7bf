#pragma once

#include <functional>
#include <map>
#include <thread>

#include <QObject>

#include "core/base/progress.h"

namespace banditlab {

/// Background work of which only the latest counts. Starting again stops what was running, without waiting
/// for it, and drops whatever it still sends.
class Job : public QObject {
    Q_OBJECT

public:
    /// Has a function run on the window's thread, unless the work has been cancelled or replaced by then.
    using Post = std::function<void(std::function<void()>)>;
    /// Runs on a thread of its own, so it must hold copies of all that it reads.
    using Work = std::function<void(const Progress&, const Post&)>;

    void start(Work work);
    void cancel();
    bool isBusy() const { return threads_.contains(latest_); }
    /// Whether the latest work has run to its end, and was not cancelled.
    bool isDone() const { return done_ == latest_; }

signals:
    void started();
    void progressed(double done);
    void cancelled();
    /// The work threw. An InputError's message is fit to show.
    void failed(const QString& why);
    void finished();

private:
    void run(int number, const Work& work, const std::stop_token& stop);
    void finish(int number);

    int latest_ = 0; ///< the number of the work that counts; after a cancel, no work has it
    int done_ = 0;   ///< the number of the last work to finish while it counted
    std::map<int, std::jthread> threads_; ///< by the number of their work
};

} // namespace banditlab
