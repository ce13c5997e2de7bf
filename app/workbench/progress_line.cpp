#include "app/workbench/progress_line.h"

#include <chrono>

#include <fmt/format.h>
#include <unistd.h>

namespace banditlab {

Progress progressLine() {
    if (isatty(STDERR_FILENO) == 0) return {};
    static constexpr std::chrono::milliseconds betweenUpdates{250};
    const auto print = [shown = std::chrono::steady_clock::now()](double done) mutable {
        const auto now = std::chrono::steady_clock::now();
        if (done >= 1) {
            fmt::print(stderr, "\r\033[K"); // wipes the line
        } else if (now - shown > betweenUpdates) {
            shown = now;
            fmt::print(stderr, "\r{:.0f}% done", 100 * done);
        }
    };
    return {.listener = print};
}

} // namespace banditlab
