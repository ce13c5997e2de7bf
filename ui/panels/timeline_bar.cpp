#include "ui/panels/timeline_bar.h"

#include <QHBoxLayout>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "ui/panels/events_dialog.h"
#include "ui/panels/timeline_track.h"
#include "ui/theme/fonts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/number_field.h"

namespace banditlab {
namespace {

QToolButton* textButton(const QString& caption, const QString& tip) {
    auto* button = new QToolButton;
    button->setText(caption);
    button->setToolTip(literalTip(tip));
    return button;
}

} // namespace

TimelineBar::TimelineBar(ProjectEditor& editor)
    : editor_(editor),
      position_(new NumberField(tr("Go to user"), NumberField::Format::count(0, limits::users))),
      branches_(textButton({}, tr("Switch, compare, rename or delete branches"))) {
    setRole(this, "card");
    auto* title = new QLabel(tr("Timeline"));
    title->setFont(boldFont(font()));

    Playback& playback = editor.playback();
    position_->setToolTip(tr("Users served so far. Type a number to go there."));
    connect(position_, &NumberField::edited, this,
            [this] { editor_.playback().seek(std::min(position_->wholeValue(), editor_.scenario().users)); });
    connect(position_, &NumberField::refused, &editor, &ProjectEditor::refused);
    connect(&playback, &Playback::updated, this, [this, &playback] {
        if (!position_->hasFocus() || !playback.isPlaying())
            position_->setValue(static_cast<double>(playback.position()));
    });

    QToolButton* events = textButton(tr("Events…"), tr("Schedule, edit and delete events"));
    connect(events, &QToolButton::clicked, this, [this] {
        auto* dialog = new EventsDialog(editor_, this);
        dialog->open();
    });
    QToolButton* branch =
        textButton(tr("Branch"), tr("Keep the past, change something, and see both futures on the same users"));
    connect(branch, &QToolButton::clicked, &editor, &ProjectEditor::branch);

    auto* menu = new QMenu(branches_);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillBranchMenu(menu); });
    branches_->setMenu(menu);
    branches_->setAccessibleName(tr("Branches"));
    branches_->setPopupMode(QToolButton::InstantPopup);
    branches_->setIcon(QIcon(":/icons/down.svg"));
    branches_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    branches_->setLayoutDirection(Qt::RightToLeft); // which puts the arrow after the name
    menu->setLayoutDirection(Qt::LeftToRight);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 3, 10, 3);
    row->addWidget(title);
    row->addWidget(new TimelineTrack(editor), 1);
    for (QWidget* control : std::initializer_list<QWidget*>{position_, events, branch, branches_})
        row->addWidget(control);
    connect(&editor.document(), &Document::changed, this, &TimelineBar::showBranch);
    showBranch();
}

void TimelineBar::showBranch() {
    const Project& project = editor_.document().project();
    branches_->setVisible(project.branches.size() > 1);
    branches_->setText(literalCaption(
        fontMetrics().elidedText(qt(project.branches[project.active].name), Qt::ElideRight, 110)));
    const QString widestPosition = qt(grouped(static_cast<double>(editor_.scenario().users))) + "0";
    position_->setFixedWidth(fontMetrics().horizontalAdvance(widestPosition) + 14);
}

void TimelineBar::fillBranchMenu(QMenu* menu) {
    const Project& project = editor_.document().project();
    const auto offer = [&](const QString& caption, std::size_t branch, bool checked, auto act) {
        const QString name = fontMetrics().elidedText(qt(project.branches[branch].name), Qt::ElideRight, 320);
        QAction* action = menu->addAction(caption.arg(literalCaption(name)), this, act);
        action->setCheckable(true);
        action->setChecked(checked);
    };
    menu->clear();
    for (std::size_t i = 0; i < project.branches.size(); ++i)
        offer(tr("Work on %1"), i, i == project.active, [this, i] { editor_.activate(i); });
    menu->addSeparator();
    for (std::size_t i = 0; i < project.branches.size(); ++i) {
        const bool shown = project.compared == i;
        if (i != project.active)
            offer(tr("Compare with %1"), i, shown,
                  [this, i, shown] { editor_.compareWith(shown ? std::nullopt : std::optional(i)); });
    }
    menu->addSeparator();
    menu->addAction(tr("Rename this branch…"), this, &TimelineBar::askForName);
    menu->addAction(tr("Delete this branch"), &editor_, &ProjectEditor::deleteBranch);
}

void TimelineBar::askForName() {
    const Project& project = editor_.document().project();
    bool confirmed = false;
    const QString name = QInputDialog::getText(this, tr("Rename the branch"), tr("Name"), QLineEdit::Normal,
                                               qt(project.branches[project.active].name), &confirmed);
    if (confirmed) editor_.renameBranch(name.trimmed().toStdString());
}

} // namespace banditlab
