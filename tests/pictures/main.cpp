// Makes the manual's pictures from the real window, in the folder that it is given.
#include <QDir>

#include "core/base/whole_file.h"
#include "core/learn/lesson_file.h"
#include "tests/support/window_driver.h"
#include "ui/export/chart_file.h"
#include "ui/learn/learn_page.h"
#include "ui/learn/lesson_pages.h"

namespace banditlab {
namespace {

void drawPictures(const QDir& folder) {
    WindowDriver window;
    Scenario scenario = window.document().scenario();
    scenario.events = {{4'000, AddSimulatedVariant{{"D"}, 0.72}}};
    window.load(scenario);
    trigger(&window, "Show what else");
    window.goTo(16'000);
    waitUntil([&] { return !window.chart(0).caption.empty(); }); // the band of other runs
    window.settle();
    window.grab().save(folder.filePath("simulate.png"));
    writeFile(folder.filePath("export.png"),
              chartFile(window.chart(0), ChartFormat::Png, {QSizeF(16, 9) / 2.54, 144}).toStdString());

    window.resize(1366, 740);
    window.openPaths({builtInLessons().at(1)});
    Playback& lesson = window.findChild<LessonPages*>()->editor().playback();
    lesson.pause();
    lesson.seek(11);
    waitUntil([&] { return lesson.isCurrent(); });
    lesson.step();
    waitUntil([&] {
        return window.findChild<LearnPage*>()->shownCharts().front().story.find("onver") != std::string::npos;
    });
    window.grab().save(folder.filePath("learn.png"));
}

} // namespace
} // namespace banditlab

int main(int argc, char** argv) {
    banditlab::isolateFromUser();
    QApplication application(argc, argv);
    banditlab::applyTheme();
    banditlab::drawPictures(QApplication::arguments().value(1, "."));
}
