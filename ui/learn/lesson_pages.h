#pragma once

#include <QWidget>

#include "core/learn/lesson.h"
#include "ui/document/editor.h"

class QStackedWidget;

namespace banditlab {

class NoticeBar;
class ResultPage;
class TransportBar;

/// The real pages, on a project of their own, so that a lesson never touches the user's work.
class LessonPages : public QWidget {
    Q_OBJECT

public:
    LessonPages();
    ~LessonPages() override;

    /// Drops whatever the learner has changed.
    void setStage(const Stage& stage);
    Editor& editor() { return editor_; }
    ResultPage* page() const;

protected:
    void hideEvent(QHideEvent* event) override;

private:
    Document document_;
    Playback playback_;
    Editor editor_;
    TransportBar* transport_;
    QStackedWidget* pages_;
    NoticeBar* notices_;
};

} // namespace banditlab
