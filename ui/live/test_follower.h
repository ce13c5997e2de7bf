#pragma once

#include <QTimer>

#include "core/service/running_test.h"
#include "ui/live/server_link.h"
#include "ui/widgets/job.h"

namespace banditlab {

/// Keeps up with a server: its list of tests, and the journal of one, which it reads just as the server does.
/// After a failure it goes on trying.
class TestFollower : public QObject {
    Q_OBJECT

public:
    explicit TestFollower(std::unique_ptr<ServerLink> link);

    ServerLink& link() { return *link_; }
    void follow(const QString& test);
    const QString& test() const { return test_; }

signals:
    void listed(const QStringList& tests);
    void updated(const std::shared_ptr<const banditlab::TestState>& state);
    void failed(const QString& why);

private:
    void poll();
    void readJournal(int round);
    void take(const JsonNode& excerpt);
    void fail(const QString& why);
    ServerLink::Failed failIfCurrent(int round);

    std::unique_ptr<ServerLink> link_;
    QString test_;
    int round_ = 0; ///< answers to earlier rounds are dropped
    std::int64_t id_ = 0;
    std::int64_t pagesRead_ = 0;
    std::shared_ptr<RunningTest> running_; ///< only one job at a time touches it
    QTimer nextPoll_;
    Job job_;
};

} // namespace banditlab
