#include "ui/document/playback.h"

namespace banditlab {
namespace {

constexpr qint64 frameMilliseconds = 16;

} // namespace

Playback::Playback(const Document& document)
    : document_(document), worker_([this] { QMetaObject::invokeMethod(this, [this] { scheduleFrame(); }); }) {
    sinceFrame_.start();
    nextFrame_.setSingleShot(true);
    nextFrame_.setTimerType(Qt::PreciseTimer);
    connect(&nextFrame_, &QTimer::timeout, this, &Playback::collect);
    connect(&document, &Document::changed, this, &Playback::load);
    load();
}

void Playback::send(Command command) {
    lastSent_ = worker_.send(std::move(command));
}

void Playback::load() {
    const Project& project = document_.project();
    send(command::Load{project.branches[project.active].scenario,
                       project.compared ? project.branches[*project.compared].scenario : nullptr});
}

void Playback::playTo(UserCount users) {
    playing_ = true;
    send(command::Play{users});
    emit moved();
}

void Playback::pause() {
    playing_ = false;
    send(command::Pause{});
    if (!isReplaying()) return;
    const UserCount shown = snapshot_->run->now.users();
    const auto& rival = snapshot_->rival; // which catches up afterwards
    seek(rival && !rival->finished ? std::min(shown, rival->now.users()) : shown);
}

void Playback::step() {
    playing_ = false;
    send(command::Step{});
    emit moved();
}

void Playback::seek(UserCount users) {
    position_ = users;
    send(command::Seek{users});
    lastSeek_ = lastSent_;
    emit moved();
}

void Playback::setPace(double usersPerSecond) {
    pace_ = usersPerSecond;
    send(command::Pace{usersPerSecond});
}

void Playback::scheduleFrame() {
    const qint64 wait = std::max<qint64>(0, frameMilliseconds - sinceFrame_.elapsed());
    nextFrame_.start(static_cast<int>(wait));
}

void Playback::collect() {
    const std::shared_ptr<const Snapshot> latest = worker_.take();
    if (!latest) return;
    sinceFrame_.start();
    if (latest->revision == lastSent_) playing_ = latest->playing;
    if (!latest->run) {
        position_ = 0;
        emit failed(QString::fromStdString(latest->failure));
        return;
    }
    snapshot_ = latest;
    if (latest->revision >= lastSeek_) position_ = latest->seeking.value_or(latest->run->now.users());
    emit updated();
}

} // namespace banditlab
