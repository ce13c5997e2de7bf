#pragma once

#include <QFrame>

#include "ui/document/project_editor.h"

class QMenu;
class QToolButton;

namespace banditlab {

class NumberField;

/// The timeline, with its events and branches.
class TimelineBar : public QFrame {
    Q_OBJECT

public:
    explicit TimelineBar(ProjectEditor& editor);

private:
    void showBranch();
    void fillBranchMenu(QMenu* menu);
    void askForName();

    ProjectEditor& editor_;
    NumberField* position_;
    QToolButton* branches_;
};

} // namespace banditlab
