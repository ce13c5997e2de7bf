#include <stdexcept>

#include "app/workbench/application.h"
#include "app/workbench/subcommands.h"
#include "ui/shell/main_window.h"
#include "ui/theme/theme.h"

namespace banditlab {

int openWindow(const std::optional<std::string>& file) {
#ifdef Q_OS_LINUX
    // Qt would abort, with advice about reinstalling.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty))
        throw std::runtime_error("there is no display for the window; the subcommands need none (see --help)");
#endif
    const Application application;
    applyTheme();

    MainWindow window;
    window.restoreLayout();
    window.files().offerRecovery();
    window.show();
    if (file) window.openPaths({QString::fromStdString(*file)});
    return QApplication::exec();
}

} // namespace banditlab
