#pragma once

#include <QFrame>

#include "ui/document/editor.h"

class QMenu;
class QToolButton;

namespace banditlab {

class NumberField;

/// The timeline, with its events and branches.
class TimelineBar : public QFrame {
    Q_OBJECT

public:
    explicit TimelineBar(Editor& editor);

private:
    void showBranch();
    void fillBranchMenu(QMenu* menu);
    void askForName();

    Editor& editor_;
    NumberField* position_;
    QToolButton* branches_;
};

} // namespace banditlab
