#pragma once

#include <QFrame>

#include "core/learn/lesson_figures.h"
#include "ui/widgets/job.h"

class QLabel;
class QProgressBar;
class QPushButton;
class QVBoxLayout;

namespace banditlab {

class ErrorLabel;

/// A lesson's words, a step at a time, with the learner's predictions.
class LessonPanel : public QFrame {
    Q_OBJECT

public:
    /// Where a learner is.
    struct Place {
        std::shared_ptr<const Lesson> lesson;
        std::size_t step = 0;
        std::map<std::size_t, std::size_t> predictions; ///< by step
    };

    LessonPanel();

    void setPlace(Place place);
    const Place& place() const { return place_; }
    void next();
    void back();
    /// Whether all the figures are in.
    bool isReady() const { return !job_.isBusy(); }

signals:
    void stepChanged();
    void restartRequested();
    void finished();
    void left();

private:
    const Lesson::Step& currentStep() const { return place_.lesson->steps[place_.step]; }
    void showStep();
    void showText();
    void showChoices();
    QString outcomeOfPrediction() const;

    Place place_;
    FigureValues figures_;
    QLabel* heading_;
    QProgressBar* progress_;
    QLabel* title_;
    QLabel* outcome_;
    QWidget* outcomeCard_;
    QLabel* text_;
    ErrorLabel* error_;
    QVBoxLayout* choices_;
    QPushButton* back_;
    QPushButton* next_;
    Job job_;
};

} // namespace banditlab
