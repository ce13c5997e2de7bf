#include "app/workbench/application.h"

#include <clocale>

namespace banditlab {

Application::Application() : QApplication(argc, argv.data()) {
    setApplicationVersion(BANDITLAB_VERSION);
    // Qt has just taken on the user's locale, under which C libraries would write 0,5 into a file.
    std::setlocale(LC_NUMERIC, "C");
}

} // namespace banditlab
