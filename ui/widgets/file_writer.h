#pragma once

#include <functional>

#include <QThreadPool>

namespace banditlab {

/// Writes files off the window's thread, one at a time and in order. Unlike a Job, it drops no work for
/// newer work, and its destructor waits for all of it.
class FileWriter : public QObject {
public:
    /// Runs on the window's thread. The fault is empty if the work threw nothing.
    using Done = std::function<void(const QString& fault)>;

    FileWriter() { thread_.setMaxThreadCount(1); }

    /// The work must hold copies of all that it reads.
    void start(std::function<void()> work, Done done);
    /// Drops the work that has not begun.
    void dropWaiting() { thread_.clear(); }
    void wait() { thread_.waitForDone(); }

private:
    QThreadPool thread_;
};

} // namespace banditlab
