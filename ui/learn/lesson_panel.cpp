#include "ui/learn/lesson_panel.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

#include "ui/learn/card_button.h"
#include "ui/theme/fonts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/error_label.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {

LessonPanel::LessonPanel()
    : heading_(noteLabel()),
      progress_(new QProgressBar),
      title_(textLabel()),
      outcome_(textLabel()),
      outcomeCard_(inCard({outcome_}, "notice")),
      text_(textLabel()),
      error_(new ErrorLabel),
      choices_(new QVBoxLayout),
      back_(new QPushButton(tr("Back"))),
      next_(new QPushButton) {
    QToolButton* leave = linkButton(tr("‹ All lessons"));
    QToolButton* restart = linkButton(tr("Replay step"));
    progress_->setTextVisible(false);
    progress_->setAccessibleName(tr("Steps done"));
    title_->setFont(boldFont(font(), 1.4));
    text_->setObjectName("lesson");
    text_->setTextFormat(Qt::RichText);
    text_->setFont(scaledFont(font(), 1.15));
    outcome_->setObjectName("prediction");
    setRole(next_, "primary");
    setFocusProxy(next_);

    QVBoxLayout* column = sideColumn(this);
    setFixedWidth(fontMetrics().averageCharWidth() * 47);
    column->setSpacing(10);
    auto* links = new QHBoxLayout;
    links->addWidget(leave);
    links->addStretch();
    links->addWidget(restart);
    column->addLayout(links);
    for (QWidget* part : std::initializer_list<QWidget*>{heading_, progress_, title_, outcomeCard_, text_})
        column->addWidget(part);
    column->addLayout(choices_);
    column->addWidget(error_);
    column->addStretch();
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(12, 4, 12, 10);
    buttons->addWidget(back_, 1);
    buttons->addWidget(next_, 2);
    static_cast<QVBoxLayout*>(layout())->addLayout(buttons); // below the part that scrolls

    connect(leave, &QToolButton::clicked, this, &LessonPanel::left);
    connect(restart, &QToolButton::clicked, this, &LessonPanel::restartRequested);
    connect(back_, &QPushButton::clicked, this, &LessonPanel::back);
    connect(next_, &QPushButton::clicked, this, &LessonPanel::next);
    connect(&job_, &Job::failed, this, [this](const QString& why) {
        error_->say(why);
        showText();
    });
}

void LessonPanel::setPlace(Place place) {
    if (place.lesson != place_.lesson) {
        figures_.clear();
        error_->clear();
        job_.start([this, lesson = place.lesson](const Progress& progress, const Job::Post& post) {
            const FigureValues all = computeFigures(*lesson, progress, [&](const FigureValues& values) {
                post([this, values] {
                    figures_ = values;
                    showText();
                });
            });
            if (const auto faults = falseClaims(*lesson, all); !faults.empty())
                throw std::runtime_error(faults.front());
        });
    }
    place_ = std::move(place);
    showStep();
    next_->setFocus();
}

void LessonPanel::next() {
    if (place_.step + 1 == place_.lesson->steps.size()) return emit finished();
    ++place_.step;
    showStep();
}

void LessonPanel::back() {
    if (place_.step == 0) return;
    --place_.step;
    showStep();
}

void LessonPanel::showStep() {
    const std::size_t steps = place_.lesson->steps.size();
    const Lesson::Step& step = currentStep();
    heading_->setText(
        tr("%1 · %2 of %3")
            .arg(qt(place_.lesson->title), QString::number(place_.step + 1), QString::number(steps)));
    progress_->setRange(0, static_cast<int>(steps));
    progress_->setValue(static_cast<int>(place_.step) + 1);
    title_->setText(qt(step.title));
    outcome_->setText(step.reveals ? outcomeOfPrediction() : QString());
    outcomeCard_->setVisible(step.reveals);
    back_->setEnabled(place_.step > 0);
    next_->setText(place_.step + 1 < steps ? tr("Next") : tr("Finish"));
    showText();
    showChoices();
    emit stepChanged();
}

void LessonPanel::showText() {
    QString html = "<p>";
    for (const auto& [text, isFigure] : passagesOf(currentStep().text)) {
        if (!isFigure)
            html += qt(text).toHtmlEscaped().replace('\n', "</p><p>");
        else if (figures_.contains(text))
            html +=
                QString("<b>%1</b>")
                    .arg(qt(figureText(place_.lesson->figures.at(text), figures_.at(text))).toHtmlEscaped());
        else
            html += "…";
    }
    text_->setText(html + "</p>");
    // Under a question, it might give the answer away.
    error_->setVisible(!error_->text().isEmpty() && currentStep().choices.empty());
}

void LessonPanel::showChoices() {
    discardWidgets(choices_);
    const std::vector<std::string>& choices = currentStep().choices;
    if (choices.empty()) return;
    auto* holder = new QWidget;
    auto* list = new QVBoxLayout(holder);
    list->setContentsMargins(0, 0, 0, 0);
    list->addWidget(noteLabel(tr("Make your prediction, then press Next.")));
    for (std::size_t i = 0; i < choices.size(); ++i) {
        auto* choice = new CardButton(qt(choices[i]));
        choice->setCheckable(true);
        choice->setAutoExclusive(true);
        choice->setChecked(place_.predictions.contains(place_.step) && place_.predictions.at(place_.step) == i);
        connect(choice, &QAbstractButton::clicked, this, [this, i] { place_.predictions[place_.step] = i; });
        list->addWidget(choice);
    }
    choices_->addWidget(holder);
    QWidget* before = next_; // where the focus starts
    for (CardButton* choice : holder->findChildren<CardButton*>()) {
        setTabOrder(before, choice);
        before = choice;
    }
}

QString LessonPanel::outcomeOfPrediction() const {
    std::size_t asked = place_.step - 1;
    while (place_.lesson->steps[asked].choices.empty()) --asked;
    const Lesson::Step& question = place_.lesson->steps[asked];
    const QString answer = qt(question.choices[question.answer]);
    const auto prediction = place_.predictions.find(asked);
    if (prediction == place_.predictions.end()) return tr("The answer: “%1”.").arg(answer);
    if (prediction->second == question.answer) return tr("You were right: “%1”.").arg(answer);
    return tr("You predicted “%1”. The answer: “%2”.").arg(qt(question.choices[prediction->second]), answer);
}

} // namespace banditlab
