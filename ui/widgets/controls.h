#pragma once

#include <QColor>
#include <QIcon>
#include <QString>

class QComboBox;
class QDialog;
class QFrame;
class QLabel;
class QLayout;
class QVBoxLayout;
class QToolButton;
class QWidget;

// Labels, buttons and frames in the house style.
namespace banditlab {

/// A role picks a rule in resources/style.qss.
void setRole(QWidget* widget, const char* role);
QToolButton* iconButton(const QString& icon, const QString& name);
QToolButton* linkButton(const QString& caption);
/// A question mark that shows its tooltip when it is pressed, too.
QToolButton* helpButton(const QString& name);
/// Grey, plain text that wraps.
QLabel* noteLabel(const QString& text = {});
/// Plain text that wraps, and can be copied.
QLabel* textLabel();
QLabel* headingLabel(const QString& title);

/// Connected to the dialog. A click on them leaves the focus in a field, so that accept() is the one to hear
/// whether its number is good.
QWidget* okAndCancel(QDialog* dialog);
/// Makes the frame a page's side panel, which scrolls, and returns the column to fill.
QVBoxLayout* sideColumn(QFrame* panel);
QComboBox* choiceBox(const QString& name, const QStringList& options);
QIcon dotIcon(const QColor& colour);
/// It scrolls if it cannot fit, as on a small screen, so that the window always can.
QWidget* scrollingIfNeeded(QWidget* content);
/// The parts, one above the other, on a card.
QWidget* inCard(const QList<QWidget*>& parts, const char* role = "card");
/// Stops the mouse wheel from changing a control that is only being scrolled past.
void ignoreWheel(QWidget* control);
/// Empties a layout of widgets. They are deleted later, since one of them may be what asked for this.
void discardWidgets(QLayout* layout);

} // namespace banditlab
