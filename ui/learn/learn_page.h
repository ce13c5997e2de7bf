#pragma once

#include "ui/learn/lesson_pages.h"
#include "ui/learn/lesson_panel.h"
#include "ui/panels/result_page.h"

class QStackedWidget;

namespace banditlab {

class Contents;
class GameView;
class NoticeBar;

/// The contents, a lesson beside its pages, or the game. Nothing is built until it is first shown.
class LearnPage : public ResultPage {
    Q_OBJECT

public:
    explicit LearnPage(PageFactory makePage);

    const PageFactory& pageFactory() const { return makePage_; }

    void openLesson(const QString& path);
    /// Goes to the same step of the same lesson, or to the same game.
    void follow(const LearnPage& other);
    void next();
    void back();

    Reporter reporter() const override;
    bool isUnfinished() const override;
    std::vector<Chart> shownCharts() const override;

signals:
    void presentRequested();
    void exampleChosen(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void build();
    void finishLesson();
    void showStage();
    void replayStage();
    bool inLesson() const;
    const ResultPage* shownPage() const;

    PageFactory makePage_;
    QStackedWidget* views_;
    NoticeBar* notices_;
    Contents* contents_ = nullptr;
    QWidget* lessonView_ = nullptr; ///< the panel beside the pages
    LessonPanel* panel_ = nullptr;
    LessonPages* pages_ = nullptr;
    GameView* game_ = nullptr;
    QString path_; ///< of the lesson last opened
    std::optional<Stage> shownStage_;
};

} // namespace banditlab
