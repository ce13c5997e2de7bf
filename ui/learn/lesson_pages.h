#pragma once

#include <QWidget>

#include "core/learn/lesson.h"
#include "ui/document/project_editor.h"

class QStackedWidget;

namespace banditlab {

class NoticeBar;
class ResultPage;
class TransportBar;

/// Makes the Simulate, Compare or Analyse page. The shell provides it, since no page may include another.
using PageFactory = std::function<ResultPage*(Page, ProjectEditor&)>;

/// The real pages, on a project of their own, so that a lesson never touches the user's work.
class LessonPages : public QWidget {
    Q_OBJECT

public:
    explicit LessonPages(const PageFactory& makePage);
    ~LessonPages() override;

    /// Drops whatever the learner has changed.
    void setStage(const Stage& stage);
    ProjectEditor& editor() { return editor_; }
    ResultPage* page() const;

protected:
    void hideEvent(QHideEvent* event) override;

private:
    Document document_;
    Playback playback_;
    ProjectEditor editor_;
    TransportBar* transport_;
    QWidget* transportCard_;
    QStackedWidget* pages_;
    NoticeBar* notices_;
};

} // namespace banditlab
