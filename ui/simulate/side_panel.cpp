#include "ui/simulate/side_panel.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/report/descriptions.h"
#include "ui/editors/forms.h"
#include "ui/panels/change_dialog.h"
#include "ui/panels/variant_list.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/section.h"

namespace banditlab {

SidePanel::SidePanel(ProjectEditor& editor)
    : editor_(editor),
      allParts_(sideColumn(this)),
      policy_(connected(makePolicyForm())),
      memory_(connected(makeMemoryForm())),
      prior_(connected(makePriorForm())),
      feedback_(connected(makeFeedbackForm())),
      cycles_(connected(makeCyclesForm())),
      traffic_(connected(makeTrafficForm())),
      stop_(connected(makeStopForm())),
      users_(new NumberField(tr("Users in the run"), NumberField::Format::count(1, limits::users))),
      seed_(new NumberField(tr("Random seed"), NumberField::Format::count(0, 1e14))) {
    allParts_->setSpacing(0);

    beginPart("variants");
    addVariants();
    addOpenPart("policy", tr("Allocation"), policy_);
    addOpenPart("memory", tr("Memory"), memory_);
    priorSection_ = addSection("prior", tr("Prior"), {prior_});
    feedbackSection_ = addSection("feedback", tr("Feedback"), {feedback_});
    driftSection_ =
        addSection("drift", tr("Drift and traffic"),
                   {traffic_, cycles_, noteLabel(tr("Steps and ramps are under Events, on the timeline."))});
    stopSection_ = addSection("stop", tr("Stop rule"), {stop_});
    runSection_ = addSection("length", tr("Length and seed"), {makeRunRows()});
    allParts_->addStretch();

    connect(&editor.document(), &Document::changed, this, &SidePanel::refresh);
    connect(&editor, &ProjectEditor::refused, this, &SidePanel::refresh);
    connect(&editor, &ProjectEditor::hideTrueRatesChanged, this, &SidePanel::refresh);
    connect(&editor.playback(), &Playback::updated, this, [this] {
        if (countEventsPassed() != eventsPassed_) refresh(); // nothing else changes the settings
    });
    refresh();
}

void SidePanel::beginPart(const char* name) {
    auto* part = new QWidget;
    part->setObjectName(name);
    column_ = new QVBoxLayout(part);
    column_->setContentsMargins(0, 0, 0, 0);
    column_->setSpacing(0);
    parts_.push_back(part);
    allParts_->addWidget(part);
}

void SidePanel::showOnly(const std::vector<std::string>& names) {
    bool any = false;
    for (QWidget* part : parts_) {
        const bool wanted = std::ranges::count(names, part->objectName().toStdString()) > 0;
        part->setVisible(wanted);
        if (auto* section = part->findChild<Section*>()) section->setChecked(wanted);
        any = any || wanted;
    }
    setVisible(any);
}

void SidePanel::addHeading(const QString& title, const QString& aside) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 0, 28, 6);
    row->addWidget(headingLabel(title), 1);
    QLabel* note = noteLabel(aside);
    note->setWordWrap(false);
    row->addWidget(note);
    column_->addLayout(row);
}

void SidePanel::addVariants() {
    addHeading(tr("Variants"), tr("True rate"));
    column_->addWidget(new VariantList(editor_, VariantList::Scope::Live));

    auto* add = new QPushButton(QIcon(":/icons/plus.svg"), tr("Add variant now"));
    connect(add, &QPushButton::clicked, this, [this] { ChangeDialog::addVariant(editor_, window()); });
    auto* hide = new QCheckBox(tr("Hide true rates"));
    hide->setToolTip(tr("So that a class can guess them"));
    connect(hide, &QCheckBox::clicked, &editor_, &ProjectEditor::setHideTrueRates);
    connect(&editor_, &ProjectEditor::hideTrueRatesChanged, hide,
            [this, hide] { hide->setChecked(editor_.hidesTrueRates()); });
    for (QWidget* control : std::initializer_list<QWidget*>{add, hide}) {
        column_->addSpacing(8);
        column_->addWidget(control);
    }
    column_->addSpacing(14);
}

void SidePanel::addOpenPart(const char* name, const QString& title, ChangeForm* form) {
    beginPart(name);
    addHeading(title);
    column_->addWidget(form);
    column_->addSpacing(14);
}

Section* SidePanel::addSection(const char* name, const QString& title, const QList<QWidget*>& parts) {
    beginPart(name);
    auto* body = new QWidget;
    auto* rows = new QVBoxLayout(body);
    rows->setContentsMargins(0, 0, 0, 12);
    rows->setSpacing(8);
    for (QWidget* part : parts) rows->addWidget(part);
    auto* section = new Section(title, body);
    column_->addWidget(section);
    column_->addWidget(body);

    // A section that opens below the fold is brought into view, once it has been laid out.
    auto* scroll = findChild<QScrollArea*>();
    const auto reveal = [scroll, whole = parts_.back()](bool open) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        if (open) scroll->ensureWidgetVisible(whole, 0, 0);
    };
    connect(section, &Section::toggled, this, reveal, Qt::QueuedConnection);
    return section;
}

ChangeForm* SidePanel::connected(ChangeForm* form) {
    connect(form, &ChangeForm::edited, this, [this, form] { editor_.change(form->change()); });
    connect(form, &ChangeForm::refused, &editor_, &ProjectEditor::refused);
    return form;
}

QWidget* SidePanel::makeRunRows() {
    auto* rows = new QWidget;
    auto* grid = new QGridLayout(rows);
    grid->setContentsMargins(0, 0, 0, 0);
    for (NumberField* field : {users_, seed_}) {
        const int row = grid->rowCount();
        grid->addWidget(new QLabel(field->accessibleName()), row, 0);
        grid->addWidget(field, row, 1);
        connect(field, &NumberField::refused, &editor_, &ProjectEditor::refused);
    }
    connect(users_, &NumberField::edited, this, [this] { editor_.setUsers(users_->wholeValue()); });
    connect(seed_, &NumberField::edited, this, [this] { editor_.setSeed(seed_->wholeValue()); });
    return rows;
}

std::ptrdiff_t SidePanel::countEventsPassed() const {
    const std::vector<Event>& events = editor_.scenario().events;
    return std::ranges::upper_bound(events, editor_.playback().position(), {}, &Event::at) - events.begin();
}

void SidePanel::refresh() {
    const Scenario& scenario = editor_.scenario();
    const UserCount position = editor_.playback().position();
    const ExperimentSpec now = experimentAt(scenario, position);
    const auto feedback = settingAt<Feedback>(scenario, position);
    const auto cycles = settingAt<Cycles>(scenario, position);
    const auto traffic = settingAt<Traffic>(scenario, position);
    FormContext context = FormContext::at(scenario, position, editor_.hidesTrueRates());
    context.user = [this] { return editor_.timeOf(Set<StopRule>{}); };
    policy_->present(Set<Policy>{now.policy}, context);
    memory_->present(Set<MemoryRule>{now.memory}, context);
    prior_->present(Set<Beta>{now.prior}, context);
    feedback_->present(Set<Feedback>{feedback}, context);
    cycles_->present(Set<Cycles>{cycles}, context);
    cycles_->setVisible(!context.hideTrueRates);
    traffic_->present(Set<Traffic>{traffic}, context);
    stop_->present(Set<StopRule>{now.stop}, context);
    users_->setValue(static_cast<double>(scenario.users));
    seed_->setValue(static_cast<double>(scenario.seed));

    priorSection_->setSummary(qt(describe(now.prior)));
    feedbackSection_->setSummary(qt(describe(feedback)));
    driftSection_->setSummary(
        qt(cycles.empty() || context.hideTrueRates ? describe(traffic) : describe(cycles)));
    stopSection_->setSummary(qt(describe(now.stop)));
    runSection_->setSummary(qt(counted(static_cast<double>(scenario.users), "user")));
    eventsPassed_ = countEventsPassed();
}

} // namespace banditlab
