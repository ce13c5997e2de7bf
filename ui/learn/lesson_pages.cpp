#include "ui/learn/lesson_pages.h"

#include <QVBoxLayout>

#include "ui/panels/editor_notices.h"
#include "ui/panels/result_page.h"
#include "ui/panels/transport_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice_bar.h"
#include "ui/widgets/page_stack.h"

namespace banditlab {

LessonPages::LessonPages(const PageFactory& makePage)
    : document_(Project::blank()),
      playback_(document_),
      editor_(document_, playback_),
      transport_(new TransportBar(editor_)),
      transportCard_(inCard({transport_})),
      pages_(new PageStack),
      notices_(new NoticeBar) {
    for (const Page page : {Page::Simulate, Page::Compare, Page::Analyse})
        pages_->addWidget(makePage(page, editor_));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(8);
    column->addWidget(transportCard_);
    column->addWidget(scrollingIfNeeded(pages_), 1);
    column->addWidget(notices_);

    addActions(transport_->runActions());
    addAction(tr("Undo"), QKeySequence::Undo, &document_.undoStack(), &QUndoStack::undo);
    connect(&editor_, &ProjectEditor::pageChanged, this, [this] {
        pages_->setCurrentIndex(static_cast<int>(editor_.page()));
        transportCard_->setVisible(editor_.page() == Page::Simulate);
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
