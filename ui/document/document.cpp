#include "ui/document/document.h"

namespace banditlab {

class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& name, Project after, int gesture)
        : QUndoCommand(name),
          document_(document),
          before_(document.project_),
          after_(std::move(after)),
          gesture_(gesture) {}

    void undo() override { document_.set(before_); }
    void redo() override { document_.set(after_); }
    int id() const override { return gesture_ > 0 ? gesture_ : -1; }

    bool mergeWith(const QUndoCommand* next) override {
        after_ = static_cast<const Step*>(next)->after_;
        setText(next->text());
        setObsolete(after_ == before_);
        return true;
    }

private:
    Document& document_;
    Project before_;
    Project after_;
    int gesture_;
};

Document::Document(Project project) : project_(std::move(project)) {
    constexpr int mostUndoSteps = 1'000; // each step holds a whole scenario
    undoStack_.setUndoLimit(mostUndoSteps);
    connect(&undoStack_, &QUndoStack::cleanChanged, this, &Document::statusChanged);
}

Document::~Document() {
    undoStack_.disconnect(this); // it signals as it clears itself
}

void Document::set(Project project) {
    project_ = std::move(project);
    emit changed();
}

void Document::edit(const QString& name, Project project, int gesture) {
    if (project != project_) undoStack_.push(new Step(*this, name, std::move(project), gesture));
}

void Document::edit(const QString& name, Scenario scenario, int gesture) {
    Project project = project_;
    project.branches[project.active].scenario = std::make_shared<const Scenario>(std::move(scenario));
    edit(name, std::move(project), gesture);
}

void Document::replace(Project project, const QString& path) {
    undoStack_.clear();
    set(std::move(project));
    markSaved(path);
}

void Document::markSaved(const QString& path) {
    path_ = path;
    undoStack_.setClean();
    emit statusChanged();
}

} // namespace banditlab
