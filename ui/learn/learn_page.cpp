#include "ui/learn/learn_page.h"

#include <QVBoxLayout>

#include "core/base/input_error.h"
#include "core/learn/lesson_file.h"
#include "ui/learn/contents.h"
#include "ui/learn/game_view.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/notice_bar.h"
#include "ui/widgets/page_stack.h"

namespace banditlab {

LearnPage::LearnPage(PageFactory makePage)
    : makePage_(std::move(makePage)), views_(new PageStack), notices_(new NoticeBar) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(views_, 1);
    column->addWidget(notices_);
    addAction(tr("Next step"), Qt::Key_PageDown, this, &LearnPage::next);
    addAction(tr("Previous step"), Qt::Key_PageUp, this, &LearnPage::back);
}

void LearnPage::showEvent(QShowEvent* /*event*/) {
    build();
    views_->currentWidget()->setFocus();
}

void LearnPage::build() {
    if (contents_ != nullptr) return;
    lessonView_ = new QWidget;
    panel_ = new LessonPanel;
    pages_ = new LessonPages(makePage_);
    auto* row = new QHBoxLayout(lessonView_);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(10);
    row->addWidget(panel_);
    row->addWidget(pages_, 1);

    contents_ = new Contents;
    views_->addWidget(contents_);
    views_->addWidget(lessonView_);
    lessonView_->setFocusProxy(panel_);
    game_ = new GameView;
    views_->addWidget(game_);

    const auto goHome = [this] { views_->setCurrentWidget(contents_); };
    connect(contents_, &Contents::lessonChosen, this, &LearnPage::openLesson);
    connect(contents_, &Contents::presentRequested, this, &LearnPage::presentRequested);
    connect(contents_, &Contents::exampleChosen, this, &LearnPage::exampleChosen);
    connect(contents_, &Contents::gameChosen, this, [this] { views_->setCurrentWidget(game_); });
    connect(game_, &GameView::left, this, goHome);
    connect(panel_, &LessonPanel::left, this, goHome);
    connect(panel_, &LessonPanel::finished, this, &LearnPage::finishLesson);
    connect(panel_, &LessonPanel::stepChanged, this, &LearnPage::showStage);
    connect(panel_, &LessonPanel::restartRequested, this, &LearnPage::replayStage);
    connect(views_, &QStackedWidget::currentChanged, notices_, &NoticeBar::clearStale);
}

bool LearnPage::inLesson() const {
    return lessonView_ != nullptr && views_->currentWidget() == lessonView_;
}

void LearnPage::openLesson(const QString& path) try {
    build();
    auto lesson = std::make_shared<const Lesson>(banditlab::openLesson(path));
    path_ = path;
    shownStage_.reset();
    views_->setCurrentWidget(lessonView_);
    panel_->setPlace({std::move(lesson)});
} catch (const InputError& fault) {
    notices_->showError(sentence(tr("Could not open %1").arg(fault.what())));
}

void LearnPage::follow(const LearnPage& other) {
    build();
    if (other.contents_ == nullptr) return;
    game_->setGame(other.game_->game());
    views_->setCurrentIndex(other.views_->currentIndex());
    path_ = other.path_;
    shownStage_.reset();
    if (inLesson()) panel_->setPlace(other.panel_->place());
}

void LearnPage::next() {
    if (inLesson()) panel_->next();
    // From the contents, where the last step of a lesson leads too, the following lesson opens.
    if (views_->currentWidget() != contents_) return;
    const QStringList lessons = builtInLessons();
    const QString following = lessons.value(lessons.indexOf(path_) + 1);
    if (!following.isEmpty()) openLesson(following);
}

void LearnPage::back() {
    if (inLesson()) panel_->back();
}

void LearnPage::finishLesson() {
    contents_->markDone(path_);
    views_->setCurrentWidget(contents_);
    contents_->setFocus();
}

// A step that only adds words leaves the pages as the learner has them.
void LearnPage::showStage() {
    const LessonPanel::Place& place = panel_->place();
    const Stage& stage = place.lesson->steps[place.step].stage;
    if (std::exchange(shownStage_, stage) != stage) pages_->setStage(stage);
}

void LearnPage::replayStage() {
    shownStage_.reset();
    showStage();
}

const ResultPage* LearnPage::shownPage() const {
    return inLesson() ? pages_->page() : qobject_cast<GameView*>(views_->currentWidget());
}

ResultPage::Reporter LearnPage::reporter() const {
    return shownPage() ? shownPage()->reporter() : Reporter();
}

bool LearnPage::isUnfinished() const {
    return shownPage() != nullptr && shownPage()->isUnfinished();
}

std::vector<Chart> LearnPage::shownCharts() const {
    return shownPage() ? shownPage()->shownCharts() : std::vector<Chart>();
}

} // namespace banditlab
