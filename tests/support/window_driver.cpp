#include "tests/support/window_driver.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QTemporaryDir>

#include "core/sim/validation.h"
#include "ui/charts/chart_view.h"
#include "ui/simulate/simulate_page.h"
#include "ui/widgets/line_label.h"
#include "ui/widgets/notice_bar.h"

namespace banditlab {

void waitUntil(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, 60'000)) throw std::runtime_error("the window never caught up");
}

void isolateFromUser() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "qt.qpa.*=false");
    if (qEnvironmentVariableIsSet("BANDITLAB_TEST_HOME")) return;
    static const QTemporaryDir home;
    for (const char* name : {"BANDITLAB_TEST_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toUtf8());
}

void click(const QWidget* parent, const QString& name) {
    auto* button = find<QAbstractButton>(parent, name);
    // A check box answers only on its box and its caption.
    QTest::mouseClick(button, Qt::LeftButton, {}, QPoint(8, button->height() / 2));
}

void type(const QWidget* parent, const QString& name, const QString& text, bool enter) {
    auto* field = find<QLineEdit>(parent, name);
    field->selectAll();
    QTest::keyClicks(field, text);
    if (enter) QTest::keyClick(field, Qt::Key_Return);
}

void choose(const QWidget* parent, const QString& name, const QString& option) {
    auto* box = find<QComboBox>(parent, name);
    const int wanted = box->findText(option);
    if (wanted < 0) throw std::runtime_error("no option " + option.toStdString());
    while (box->currentIndex() != wanted)
        QTest::keyClick(box, box->currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
}

void trigger(const QWidget* parent, const QString& caption) {
    for (QMenu* menu : parent->findChildren<QMenu*>()) emit menu->aboutToShow();
    for (QAction* action : parent->findChildren<QAction*>()) {
        if (!action->text().remove('&').startsWith(caption)) continue;
        action->trigger();
        return;
    }
    throw std::runtime_error("no action " + caption.toStdString());
}

QWidget* dialog() {
    QWidget* open = QApplication::activeModalWidget();
    if (open == nullptr) throw std::runtime_error("no dialog is open");
    return open;
}

void answerNextPrompt(int standardButton) {
    QTimer::singleShot(0, [standardButton] {
        qobject_cast<QMessageBox*>(dialog())
            ->button(static_cast<QMessageBox::StandardButton>(standardButton))
            ->click();
    });
}

WindowDriver::WindowDriver() {
    trigger(this, "Show what else"); // off, since its band would join the charts at no set moment
    resize(1500, 920);
    show();
    settle();
}

const RunView& WindowDriver::settle() {
    waitUntil([this] { return playback().isCurrent(); });
    QCoreApplication::processEvents();
    return *playback().snapshot()->run;
}

void WindowDriver::waitForUser(UserCount user) {
    waitUntil([&] { return playback().isCurrent() && playback().position() >= user; });
}

const RunView& WindowDriver::goTo(UserCount user) {
    type(this, "Go to user", QString::number(user));
    return settle();
}

void WindowDriver::load(const Scenario& scenario) {
    document().replace(Project::of(validated(scenario)), {});
    settle();
}

ChartView* WindowDriver::chartView(int place) const {
    return findChild<SimulatePage*>()->findChildren<ChartView*>().at(place);
}

const Chart& WindowDriver::chart(int place) const {
    return chartView(place)->plot().chart;
}

QString WindowDriver::headline() const {
    return findChild<LineLabel*>("headline")->text();
}

QString WindowDriver::notice() const {
    return findChild<NoticeBar*>()->text();
}

} // namespace banditlab
