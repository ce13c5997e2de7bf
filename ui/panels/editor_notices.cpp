#include "ui/panels/editor_notices.h"

#include <QApplication>

#include "ui/document/project_editor.h"
#include "ui/widgets/notice_bar.h"

namespace banditlab {

void showNoticesOf(ProjectEditor& editor, NoticeBar& notices) {
    QObject::connect(&editor.document(), &Document::changed, &notices, &NoticeBar::clearStale);
    QObject::connect(&editor.playback(), &Playback::moved, &notices, &NoticeBar::clearStale);
    QObject::connect(&editor, &ProjectEditor::pageChanged, &notices, &NoticeBar::clearStale);
    QObject::connect(&editor, &ProjectEditor::noted, &notices, &NoticeBar::showHint);
    QObject::connect(&editor, &ProjectEditor::offered, &notices,
                     [&notices](const QString& text, const QString& caption, const std::function<void()>& act) {
                         notices.showOffer(text, {{caption, act}});
                     });
    QObject::connect(&editor.playback(), &Playback::failed, &notices, [&notices](const QString& why) {
        notices.showError(NoticeBar::tr("The run could not go on (%1). Your project is safe; undo the last "
                                        "change, or edit it, to start again.")
                              .arg(why));
    });
    QObject::connect(&editor, &ProjectEditor::refused, &notices, [&notices](const QString& why) {
        if (QApplication::activeModalWidget() == nullptr) notices.showError(why); // a dialog shows its own
    });
}

} // namespace banditlab
