#include "ui/panels/events_dialog.h"

#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include "core/base/number_text.h"
#include "ui/panels/change_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/notice_bar.h"

namespace banditlab {

EventsDialog::EventsDialog(ProjectEditor& editor, QWidget* parent)
    : QDialog(parent), editor_(editor), list_(new QTreeWidget) {
    setWindowTitle(tr("Events"));
    setAttribute(Qt::WA_DeleteOnClose);
    list_->setAccessibleName(tr("Events"));
    list_->setHeaderLabels({tr("At user"), tr("What happens")});
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);

    auto* buttons = new QVBoxLayout;
    const auto button = [&](const QString& caption, auto act) {
        auto* added = new QPushButton(caption);
        added->setAutoDefault(false);
        connect(added, &QPushButton::clicked, this, act);
        buttons->addWidget(added);
        return added;
    };
    const auto edit = [this] { ChangeDialog::editEvent(editor_, chosen(), this); };
    button(tr("Schedule…"), [this] { ChangeDialog::schedule(editor_, editor_.playback().position(), this); });
    QPushButton* editOne = button(tr("Edit…"), edit);
    QPushButton* deleteOne = button(tr("Delete"), [this] { editor_.deleteEvent(chosen()); });
    QPushButton* deleteAll = button(tr("Delete all"), [this] { editor_.deleteAllEvents(); });
    deleteOne->setShortcut(QKeySequence::Delete);
    needEvents_ = {editOne, deleteOne, deleteAll};
    buttons->addStretch();
    button(tr("Close"), [this] { accept(); });
    connect(list_, &QTreeWidget::itemActivated, this, edit);

    auto* notice = new NoticeBar;
    connect(&editor, &ProjectEditor::refused, notice, [this, notice](const QString& why) {
        if (findChild<ChangeDialog*>() == nullptr) notice->showError(why);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(list_, 1);
    row->addLayout(buttons);
    auto* column = new QVBoxLayout(this);
    column->addWidget(
        noteLabel(tr("Every change made during a run is an event, and happens again on a restart.")));
    column->addLayout(row, 1);
    column->addWidget(notice);
    resize(560, 340);

    connect(&editor.document(), &Document::changed, this, &EventsDialog::refresh);
    refresh();
}

std::size_t EventsDialog::chosen() const {
    return list_->currentItem()->data(0, Qt::UserRole).toULongLong();
}

void EventsDialog::refresh() {
    const int row = std::max(0, list_->currentIndex().row());
    QList<QTreeWidgetItem*> items;
    for (qulonglong index = 0; const Event& event : editor_.scenario().events) {
        if (!editor_.hides(event.change)) {
            items << new QTreeWidgetItem(
                {qt(grouped(static_cast<double>(event.at))), editor_.nameOf(event.change)});
            items.back()->setData(0, Qt::UserRole, index);
        }
        ++index;
    }
    list_->clear();
    list_->addTopLevelItems(items);
    if (!items.empty()) list_->setCurrentItem(items.value(row, items.back()));
    for (QPushButton* button : needEvents_) button->setEnabled(!items.empty());
}

} // namespace banditlab
