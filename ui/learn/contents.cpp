#include "ui/learn/contents.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QSettings>
#include <QToolButton>

#include "core/learn/examples.h"
#include "core/learn/lesson_file.h"
#include "ui/learn/card_button.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/headline_view.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr int columns = 3;

QStringList lessonsDone() {
    return QSettings().value("lessonsDone").toStringList();
}

QGridLayout* cardGrid() {
    auto* grid = new QGridLayout;
    grid->setSpacing(10);
    for (int column = 0; column < columns; ++column) grid->setColumnStretch(column, 1);
    return grid;
}

} // namespace

Contents::Contents() : lessons_(cardGrid()) {
    auto* headline = new HeadlineView;
    headline->present(
        tr("Thompson sampling in half an hour"),
        tr("It sends more users to the variants that look better, while it is still finding out which is "
           "best. Each lesson takes about three minutes, needs no statistics, and leaves your own project "
           "alone."));
    auto* game =
        new CardButton(tr("Beat the bandit"), tr("A game: choose by hand, against Thompson sampling."));
    auto* present = new CardButton(tr("Present"), tr("Full screen. Arrow keys turn the steps; Esc ends it."));
    auto* own = new CardButton(tr("Open a lesson…"), tr("One that your team has written."));
    connect(game, &CardButton::clicked, this, &Contents::gameChosen);
    connect(present, &CardButton::clicked, this, &Contents::presentRequested);
    connect(own, &CardButton::clicked, this, [this] {
        const QString path =
            QFileDialog::getOpenFileName(this, tr("Open a lesson"), {}, tr("Lessons (*.lesson)"));
        if (!path.isEmpty()) emit lessonChosen(path);
    });
    QGridLayout* others = cardGrid();
    others->addWidget(game, 0, 0);
    others->addWidget(present, 0, 1);
    others->addWidget(own, 0, 2);

    auto* content = new QWidget;
    auto* body = new QVBoxLayout(content);
    content->setMaximumWidth(fontMetrics().averageCharWidth() * 170);
    body->setSpacing(18);
    body->addStretch(1);
    body->addWidget(headline);
    body->addLayout(lessons_);
    body->addSpacing(6);
    body->addLayout(others);
    body->addLayout(makeExamples());
    body->addStretch(2);
    setWidget(content);
    setWidgetResizable(true);
    setAlignment(Qt::AlignHCenter);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    fill();
}

QLayout* Contents::makeExamples() {
    auto* row = new QHBoxLayout;
    row->addWidget(new QLabel(tr("Examples to open in Simulate:")));
    for (const Example& example : examples) {
        QToolButton* link = linkButton(example.name);
        link->setToolTip(sentence(example.about));
        connect(link, &QToolButton::clicked, this, [this, &example] { emit exampleChosen(example.file); });
        row->addWidget(link);
    }
    row->addStretch();
    return row;
}

void Contents::fill() {
    while (const std::unique_ptr<QLayoutItem> old{lessons_->takeAt(0)}) delete old->widget();
    QWidget* before = nullptr;
    setFocusProxy(nullptr);
    const QStringList done = lessonsDone();
    for (int i = 0; const QString& path : builtInLessons()) {
        const Lesson lesson = openLesson(path);
        const bool isDone = done.contains(path);
        const QString title =
            QString("%1. %2%3").arg(QString::number(i + 1), qt(lesson.title), isDone ? " ✓" : "");
        auto* card = new CardButton(title, qt(lesson.summary));
        connect(card, &CardButton::clicked, this, [this, path] { emit lessonChosen(path); });
        lessons_->addWidget(card, i / columns, i % columns);
        if (before != nullptr) setTabOrder(before, card);
        before = card;
        if (focusProxy() == nullptr && !isDone) setFocusProxy(card); // the first lesson still to do
        ++i;
    }
}

void Contents::markDone(const QString& lesson) {
    if (QStringList done = lessonsDone(); !done.contains(lesson))
        QSettings().setValue("lessonsDone", done << lesson);
    fill();
}

} // namespace banditlab
