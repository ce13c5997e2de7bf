#pragma once

#include <chrono>
#include <limits>
#include <span>
#include <variant>

#include "core/sim/seekable_run.h"

namespace banditlab {

namespace command {
/// Keeps the position. The rival, if any, is played beside the scenario, to the same user.
struct Load {
    std::shared_ptr<const Scenario> scenario;
    std::shared_ptr<const Scenario> rival;
};
struct Play {
    UserCount until = limits::users; ///< it pauses there
};
struct Pause {};
/// Pauses, and serves one user.
struct Step {};
struct Seek {
    UserCount users = 0;
};
struct Pace {
    static constexpr double flatOut = std::numeric_limits<double>::infinity();
    double usersPerSecond = flatOut;
};
} // namespace command

using Command =
    std::variant<command::Load, command::Play, command::Pause, command::Step, command::Seek, command::Pace>;

struct Snapshot {
    std::uint64_t revision = 0;           ///< how many commands it reflects
    std::shared_ptr<const RunView> run;   ///< null only after a failure
    std::shared_ptr<const RunView> rival; ///< null if there is none
    bool playing = false;
    std::optional<UserCount> seeking; ///< where a long seek is heading
    std::string failure;              ///< why the run cannot go on, if it cannot
};

/// Plays a scenario against the clock, in slices of a few milliseconds.
class Player {
public:
    using Clock = std::chrono::steady_clock;

    /// Applies the commands and does one slice of work. Returns a snapshot if there is something new to show.
    std::optional<Snapshot> slice(std::span<const Command> commands);
    /// When there will be work to do; none if only a command can bring any.
    std::optional<Clock::time_point> nextSlice() const;

private:
    void apply(const Command& given);
    bool catchUp(Clock::time_point deadline);
    void playOn(Clock::time_point deadline);
    std::optional<Snapshot> snapshotIfDue();

    std::optional<SeekableRun> main_;
    std::optional<SeekableRun> rival_;
    std::uint64_t revision_ = 0;
    UserCount target_ = 0; ///< where the run should stand; kept if it ends sooner, in case that is undone
    bool caughtUp_ = true;
    bool playing_ = false;
    UserCount until_ = 0;
    bool changed_ = false; ///< since the last snapshot
    double pace_ = command::Pace::flatOut;
    double usersDue_ = 0; ///< users that the clock has allowed and that are not served yet
    Clock::time_point lastPlayed_;
    Clock::time_point lastShown_;
};

} // namespace banditlab
