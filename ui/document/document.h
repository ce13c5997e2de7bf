#pragma once

#include <QObject>
#include <QUndoStack>

#include "core/project/project.h"

namespace banditlab {

/// The open project. Every edit is one named step on the undo stack.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(Project project);
    ~Document() override;

    const Project& project() const { return project_; }
    const Scenario& scenario() const { return project_.scenario(); }
    QUndoStack& undoStack() { return undoStack_; }
    bool isModified() const { return !undoStack_.isClean(); }
    /// Where Save writes; empty while the project is untitled.
    const QString& path() const { return path_; }

    /// An edit that changes nothing is dropped. Consecutive edits of one gesture, above 0, make one step.
    void edit(const QString& name, Project project, int gesture = 0);
    /// Replaces the active branch's scenario, which must be validated.
    void edit(const QString& name, Scenario scenario, int gesture = 0);
    /// A number for the edits of one drag.
    int newGesture() { return ++gestures_; }

    /// Starts afresh, with nothing to undo.
    void replace(Project project, const QString& path);
    void markSaved(const QString& path);
    /// For work that exists in no file.
    void markUnsaved() { undoStack_.resetClean(); }

signals:
    void changed();
    /// The path or the modified state.
    void statusChanged();

private:
    class Step;

    void set(Project project);

    Project project_;
    QString path_;
    int gestures_ = 0;
    QUndoStack undoStack_;
};

} // namespace banditlab
