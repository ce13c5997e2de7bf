#include "app/workbench/terminal.h"

#include <chrono>

#include <fmt/format.h>
#include <unistd.h>

namespace banditlab {

Progress progressLine() {
    if (isatty(STDERR_FILENO) == 0) return {};
    return {{}, [shown = std::chrono::steady_clock::now()](double done) mutable {
                const auto now = std::chrono::steady_clock::now();
                if (done >= 1) {
                    fmt::print(stderr, "\r\033[K");
                } else if (now - shown > std::chrono::milliseconds(250)) {
                    shown = now;
                    fmt::print(stderr, "\r{:.0f}% done", 100 * done);
                }
            }};
}

} // namespace banditlab
