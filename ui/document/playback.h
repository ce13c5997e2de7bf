#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include "core/playback/worker.h"
#include "ui/document/document.h"

namespace banditlab {

/// The window's side of the worker thread. It sends the document's scenario whenever that changes, and takes
/// snapshots no faster than the screen can show them.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(const Document& document);

    void play() { playTo(limits::users); }
    void playTo(UserCount users);
    /// It also ends a long replay, at the user on screen.
    void pause();
    void step();
    void seek(UserCount users);
    void setPace(double usersPerSecond);

    /// The latest that has a run. Null until the first arrives.
    const std::shared_ptr<const Snapshot>& snapshot() const { return snapshot_; }
    /// The user number on screen, at which edits take effect.
    UserCount position() const { return position_; }
    bool isPlaying() const { return playing_; }
    /// Whether a replay has lasted long enough to be seen.
    bool isReplaying() const { return snapshot_ && snapshot_->seeking && snapshot_->revision >= lastSeek_; }
    double pace() const { return pace_; }
    /// Whether the snapshot reflects all that has been asked.
    bool isCurrent() const { return snapshot_ && snapshot_->revision == lastSent_ && !snapshot_->seeking; }

signals:
    void updated();
    /// The user has played, stepped or gone somewhere.
    void moved();
    void failed(const QString& why);

private:
    void load();
    void send(Command command);
    void scheduleFrame();
    void collect();

    const Document& document_;
    std::shared_ptr<const Snapshot> snapshot_;
    std::uint64_t lastSent_ = 0;
    std::uint64_t lastSeek_ = 0;
    UserCount position_ = 0;
    bool playing_ = false;
    double pace_ = command::Pace::flatOut;
    QTimer nextFrame_;
    QElapsedTimer sinceFrame_;
    Worker worker_; ///< last, so that its thread ends first
};

} // namespace banditlab
