#include "ui/learn/lesson_pages.h"

#include <QVBoxLayout>

#include "ui/analyse/analyse_page.h"
#include "ui/compare/compare_page.h"
#include "ui/simulate/editor_notices.h"
#include "ui/simulate/simulate_page.h"
#include "ui/simulate/transport_bar.h"
#include "ui/widgets/look.h"
#include "ui/widgets/notice_bar.h"
#include "ui/widgets/page_stack.h"

namespace banditlab {

LessonPages::LessonPages()
    : document_(Project::of({.users = 1, .variants = {{"A"}}})),
      playback_(document_),
      editor_(document_, playback_),
      transport_(new TransportBar(editor_)),
      pages_(new PageStack),
      notices_(new NoticeBar) {
    pages_->addWidget(new SimulatePage(editor_));
    pages_->addWidget(new ComparePage(editor_));
    pages_->addWidget(new AnalysePage(editor_));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(8);
    column->addWidget(inCard({transport_}));
    column->addWidget(scrollingIfNeeded(pages_), 1);
    column->addWidget(notices_);

    addActions(transport_->runActions());
    addAction(tr("Undo"), QKeySequence::Undo, &document_.undoStack(), &QUndoStack::undo);
    connect(&editor_, &Editor::pageChanged, this, [this] {
        pages_->setCurrentIndex(static_cast<int>(editor_.page()));
        transport_->parentWidget()->setVisible(editor_.page() == Page::Simulate);
    });
    showNoticesOf(editor_, *notices_);
}

// The widgets refer to the members, so they must go first.
LessonPages::~LessonPages() {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

ResultPage* LessonPages::page() const {
    return static_cast<ResultPage*>(pages_->currentWidget());
}

void LessonPages::setStage(const Stage& stage) {
    playback_.pause();
    playback_.seek(0);
    editor_.setPage(Page::Simulate); // or the last page would start work on a project that is not for it
    editor_.setHideTrueRates(stage.hideTrueRates);
    document_.replace(stage.project, {});
    playback_.seek(stage.from);
    transport_->setPace(stage.speed);
    editor_.setPage(stage.page);
    page()->showOnly(stage.shown);
    if (stage.to > stage.from) playback_.playTo(stage.to);
}

void LessonPages::hideEvent(QHideEvent* /*event*/) {
    playback_.pause();
}

} // namespace banditlab
