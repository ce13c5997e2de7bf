#include "app/workbench/commands.h"
int banditlab::openWindow(char*, const std::optional<std::string>&) {
    return 1;
}
