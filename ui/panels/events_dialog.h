#pragma once

#include <QDialog>

#include "ui/document/project_editor.h"

class QPushButton;
class QTreeWidget;

namespace banditlab {

/// The timeline as a list, for crowded events and for the keyboard.
class EventsDialog : public QDialog {
    Q_OBJECT

public:
    EventsDialog(ProjectEditor& editor, QWidget* parent);

private:
    void refresh();
    std::size_t chosen() const;

    ProjectEditor& editor_;
    QTreeWidget* list_;
    QList<QPushButton*> needEvents_; ///< disabled while the list is empty
};

} // namespace banditlab
