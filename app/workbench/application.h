#pragma once

#include <array>
#include <string>

#include <QApplication>

namespace banditlab {

/// Qt must be given arguments that outlive it.
struct ApplicationArguments {
    std::string program = "banditlab";
    int argc = 1;
    std::array<char*, 2> argv{program.data()};
};

/// Qt, started the same way for the window and for the commands that draw.
class Application : private ApplicationArguments, public QApplication {
public:
    Application();
};

} // namespace banditlab
