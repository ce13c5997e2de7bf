#pragma once

#include <QDialog>

#include "ui/document/editor.h"

class QPushButton;
class QTreeWidget;

namespace banditlab {

/// The timeline as a list, for crowded events and for the keyboard.
class EventsDialog : public QDialog {
    Q_OBJECT

public:
    EventsDialog(Editor& editor, QWidget* parent);

private:
    void refresh();
    std::size_t chosen() const;

    Editor& editor_;
    QTreeWidget* list_;
    QList<QPushButton*> needEvents_; ///< disabled while the list is empty
};

} // namespace banditlab
