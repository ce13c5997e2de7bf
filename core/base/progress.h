#pragma once

#include <exception>
#include <functional>
#include <stop_token>

namespace banditlab {

/// Thrown out of a long job whose result is no longer wanted.
class Cancelled : public std::exception {};

/// How a long job says how far it has come, and learns that it should stop. By default it does neither.
struct Progress {
    std::stop_token stop;
    std::function<void(double)> listener;

    void check() const {
        if (stop.stop_requested()) throw Cancelled();
    }
    /// `done` runs from 0 to 1.
    void report(double done) const {
        check();
        if (listener) listener(done);
    }
    /// For a step that covers this stretch of the whole. It must not outlive this.
    Progress part(double from, double to) const {
        return {stop, [this, from, to](double done) { report(from + (to - from) * done); }};
    }
};

} // namespace banditlab
