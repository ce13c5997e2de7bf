#pragma once

#include <QAbstractButton>
#include <QApplication>
#include <QTest>

#include "ui/shell/main_window.h"
#include "ui/theme/theme.h"

/// A test's main(), with the real look, no display, and a home folder of its own.
#define WINDOW_TEST_MAIN(TestClass)             \
    int main(int argc, char** argv) {           \
        banditlab::isolateFromUser();           \
        QApplication application(argc, argv);   \
        banditlab::applyTheme();                \
        TestClass test;                         \
        return QTest::qExec(&test, argc, argv); \
    }

namespace banditlab {

struct Chart;
class ChartView;

/// Call before the application starts. A child process shares its parent's home.
void isolateFromUser();

/// The visible control of this type with this accessible name or caption. Throws if there is none.
template <class Control>
Control* find(const QWidget* parent, const QString& name) {
    for (Control* control : parent->findChildren<Control*>())
        if (control->isVisible() && (control->accessibleName() == name || control->property("text") == name))
            return control;
    throw std::runtime_error("nothing visible is called " + name.toStdString());
}

void waitUntil(const std::function<bool()>& condition);
void click(const QWidget* parent, const QString& name);
/// Replaces a field's text, and presses Enter if asked.
void type(const QWidget* parent, const QString& name, const QString& text, bool enter = true);
/// Picks from a combo box with the keyboard.
void choose(const QWidget* parent, const QString& name, const QString& option);
/// Triggers the menu item whose caption starts so.
void trigger(const QWidget* parent, const QString& caption);
/// The dialog that is open.
QWidget* dialog();
/// Presses this button in the next message box to open.
void answerNextPrompt(int standardButton);

/// The real window, shown, and worked through its widgets.
class WindowDriver : public MainWindow {
public:
    WindowDriver();

    /// Waits until the window shows all that has been asked of it.
    const RunView& settle();
    /// Waits until a running window has passed this user.
    void waitForUser(UserCount user);
    const RunView& goTo(UserCount user);
    void load(const Scenario& scenario);

    ChartView* chartView(int place) const;
    const Chart& chart(int place) const;
    QString headline() const;
    QString notice() const;
};

} // namespace banditlab
