#include "ui/live/test_follower.h"

namespace banditlab {

TestFollower::TestFollower(std::unique_ptr<ServerLink> link) : link_(std::move(link)) {
    nextPoll_.setSingleShot(true);
    nextPoll_.setInterval(std::chrono::seconds(1));
    connect(&nextPoll_, &QTimer::timeout, this, &TestFollower::poll);
    connect(&job_, &Job::failed, this, [this](const QString& why) {
        running_.reset();
        pagesRead_ = 0;
        fail(why);
    });
    poll();
}

void TestFollower::follow(const QString& test) {
    test_ = test;
    job_.cancel();
    running_.reset();
    pagesRead_ = 0;
    poll();
}

void TestFollower::fail(const QString& why) {
    emit failed(why);
    nextPoll_.start();
}

ServerLink::Failed TestFollower::failIfCurrent(int round) {
    return [this, round](const QString& why) {
        if (round == round_) fail(why);
    };
}

void TestFollower::poll() {
    nextPoll_.stop();
    const int round = ++round_;
    link_->get(
        "/tests",
        [this, round](const JsonNode& answer) {
            QStringList names;
            for (const JsonNode& test : answer["tests"].items())
                names << QString::fromStdString(test["name"].text());
            if (round != round_) return;
            if (test_.isEmpty()) test_ = names.value(0);
            emit listed(names);
            if (test_.isEmpty())
                nextPoll_.start();
            else
                readJournal(round);
        },
        failIfCurrent(round));
}

void TestFollower::readJournal(int round) {
    link_->get(
        QString("/tests/%1/journal?after=%2").arg(QUrl::toPercentEncoding(test_), QString::number(pagesRead_)),
        [this, round](const JsonNode& excerpt) {
            if (round == round_) take(excerpt);
        },
        failIfCurrent(round));
}

void TestFollower::take(const JsonNode& excerpt) {
    // The name may have been given to a new test, or the store restored from a backup.
    if (running_ && (excerpt["id"].whole() != id_ ||
                     excerpt["follows"].whole() != running_->now().time_since_epoch().count()))
        return follow(test_);
    if (!running_) running_ = std::make_shared<RunningTest>(readTestSpec(excerpt["test"]), 0);
    id_ = excerpt["id"].whole();
    std::string lines = excerpt["lines"].text();
    const bool more = excerpt["read"].whole() < excerpt["pages"].whole();
    pagesRead_ = excerpt["read"].whole();
    job_.start([this, test = running_, lines = std::move(lines), more](const Progress&, const Job::Post& post) {
        test->read(lines);
        // Part of a journal gives the figures of some time ago, so nothing is shown before its end.
        if (more) return post([this] { readJournal(round_); });
        post([this, state = std::make_shared<const TestState>(test->state())] {
            emit updated(state);
            nextPoll_.start();
        });
    });
}

} // namespace banditlab
