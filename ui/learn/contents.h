#pragma once

#include <QScrollArea>

class QGridLayout;

namespace banditlab {

/// The Learn page's front: the lessons, the game, and the ways to bring or present your own.
class Contents : public QScrollArea {
    Q_OBJECT

public:
    Contents();

    /// Ticks it, for good.
    void markDone(const QString& lesson);

signals:
    void lessonChosen(const QString& path);
    void gameChosen();
    void exampleChosen(const QString& file);
    void presentRequested();

private:
    QLayout* makeExamples();
    void fill();

    QGridLayout* lessons_;
};

} // namespace banditlab
