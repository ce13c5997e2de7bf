// Makes the manual's pictures from the real window, in the folder that it is given.
#include <QDir>

#include "core/project/whole_file.h"
#include "tests/support/window_driver.h"
#include "ui/export/chart_file.h"

namespace banditlab {
namespace {

void drawPictures(const QDir& folder) {
    WindowDriver window;
    Scenario scenario = window.document().scenario();
    scenario.events = {{4'000, AddVariant{{"D", 0.72}}}};
    window.load(scenario);
    trigger(&window, "Show what else");
    window.goTo(16'000);
    waitUntil([&] { return !window.chart(0).caption.empty(); }); // the band of other runs
    window.settle();
    window.grab().save(folder.filePath("simulate.png"));
    writeFile(folder.filePath("export.png"),
              chartFile(window.chart(0), ChartFormat::Png, {QSizeF(16, 9) / 2.54, 144}).toStdString());
}

} // namespace
} // namespace banditlab

int main(int argc, char** argv) {
    banditlab::isolateFromUser();
    QApplication application(argc, argv);
    banditlab::applyTheme();
    banditlab::drawPictures(QApplication::arguments().value(1, "."));
}
