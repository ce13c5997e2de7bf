#pragma once

#include <QToolBar>

#include "ui/document/project_editor.h"

class QLabel;
class QSlider;

namespace banditlab {

/// Run, step, restart, new seed and speed.
class TransportBar : public QToolBar {
    Q_OBJECT

public:
    explicit TransportBar(ProjectEditor& editor);

    /// Moves the slider to that pace, or the next above.
    void setPace(double usersPerSecond);
    /// The same actions, for a menu.
    const QList<QAction*>& runActions() const { return runActions_; }

private:
    void addSpeedControls();
    void addSpeedAction(const QString& name, const QKeySequence& keys, int notches);
    void toggle();
    void setSpeed(int notch);
    void refresh();
    bool isRunning() const;
    bool atEnd() const;

    ProjectEditor& editor_;
    QAction* run_;
    QAction* step_;
    QSlider* speed_;
    QLabel* speedText_;
    QList<QAction*> runActions_;
};

} // namespace banditlab
