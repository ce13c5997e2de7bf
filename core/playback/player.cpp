#include "core/playback/player.h"

#include <algorithm>
#include <cmath>

#include "core/base/limits.h"
#include "core/base/overloaded.h"

namespace banditlab {
namespace {

using namespace std::chrono_literals;

constexpr auto sliceLength = 3ms;
constexpr auto betweenSnapshots = 8ms;
// A replay that is over sooner than this is never seen.
constexpr auto longestUnseenSeek = 150ms;

void load(std::optional<SeekableRun>& replay, const std::shared_ptr<const Scenario>& scenario) {
    if (!scenario)
        replay.reset();
    else if (replay)
        replay->setScenario(scenario);
    else
        replay.emplace(scenario);
}

std::shared_ptr<const RunView> viewOf(const std::optional<SeekableRun>& replay) {
    return replay ? std::make_shared<const RunView>(replay->run().view()) : nullptr;
}

} // namespace

void Player::apply(const Command& given) {
    std::visit(Overloaded{[&](const command::Load& next) {
                              load(main_, next.scenario);
                              load(rival_, next.rival);
                          },
                          [&](const command::Play& play) {
                              playing_ = true;
                              until_ = play.until;
                              usersDue_ = 1; // even the slowest pace answers at once
                              lastPlayed_ = Clock::now();
                          },
                          [&](const command::Pause&) { playing_ = false; },
                          [&](const command::Step&) {
                              playing_ = false;
                              ++target_;
                          },
                          [&](const command::Seek& seek) { target_ = seek.users; },
                          [&](const command::Pace& pace) {
                              pace_ = pace.usersPerSecond;
                              usersDue_ = 0;
                          }},
               given);
}

bool Player::catchUp(Clock::time_point deadline) {
    return main_->seek(target_, deadline) &&
           (!rival_ || rival_->seek(main_->run().position(), deadline + sliceLength));
}

void Player::playOn(Clock::time_point deadline) {
    const auto now = Clock::now();
    const double seconds = std::chrono::duration<double>(now - lastPlayed_).count();
    lastPlayed_ = now;
    const double newlyDue = pace_ * std::max(seconds, 1e-9); // an infinite pace times 0 would be NaN
    // What the engine cannot keep up with is dropped, beyond a tenth of a second's worth.
    const double mostDue = 1 + pace_ / 10;
    usersDue_ = std::min({usersDue_ + newlyDue, mostDue, double{limits::users}});
    if (usersDue_ < 1 || main_->run().block().finished()) return;
    main_->seek(std::clamp(until_, target_, target_ + static_cast<UserCount>(usersDue_)), deadline);
    usersDue_ -= static_cast<double>(main_->run().position() - target_);
    target_ = main_->run().position();
    changed_ = true;
}

std::optional<Snapshot> Player::snapshotIfDue() {
    const auto now = Clock::now();
    const bool flatOut = playing_ && std::isinf(pace_);
    if (!changed_) return std::nullopt;
    if (!caughtUp_ && now - lastShown_ < longestUnseenSeek) return std::nullopt;
    if (flatOut && now - lastShown_ < betweenSnapshots) return std::nullopt;
    changed_ = !caughtUp_;
    lastShown_ = now;
    return Snapshot{.revision = revision_,
                    .run = viewOf(main_),
                    .rival = viewOf(rival_),
                    .playing = playing_,
                    .seeking = caughtUp_ ? std::nullopt : std::optional(target_)};
}

std::optional<Snapshot> Player::slice(std::span<const Command> commands) try {
    if (!commands.empty() && !changed_) lastShown_ = Clock::now();
    revision_ += commands.size();
    changed_ = changed_ || !commands.empty();
    for (const Command& given : commands) apply(given);
    if (!main_) return std::nullopt;

    const auto deadline = Clock::now() + sliceLength;
    caughtUp_ = catchUp(deadline);
    if (caughtUp_ && playing_) {
        playOn(deadline);
        caughtUp_ = catchUp(deadline);
    }
    if (caughtUp_ && (main_->run().block().finished() || target_ >= until_)) playing_ = false;
    return snapshotIfDue();
} catch (const std::exception& fault) {
    main_.reset();
    rival_.reset();
    playing_ = false;
    target_ = 0;
    return Snapshot{.revision = revision_, .failure = fault.what()};
}

std::optional<Player::Clock::time_point> Player::nextSlice() const {
    if (!main_ || (caughtUp_ && !playing_)) return std::nullopt;
    if (!caughtUp_ || usersDue_ >= 1 || std::isinf(pace_)) return Clock::now();
    const std::chrono::duration<double> untilNextUser((1 - usersDue_) / pace_);
    return lastPlayed_ +
           std::max<Clock::duration>(betweenSnapshots, std::chrono::ceil<Clock::duration>(untilNextUser));
}

} // namespace banditlab
