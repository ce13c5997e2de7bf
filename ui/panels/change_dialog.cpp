#include "ui/panels/change_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

#include "core/base/limits.h"
#include "core/sim/edits.h"
#include "ui/editors/forms.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/error_label.h"

namespace banditlab {
namespace {

struct Suggestion {
    QString caption;
    Change change;
};

double withSignificantDigits(double value, int digits) {
    return QString::number(value, 'g', digits).toDouble();
}

// A little better than the others, since that is the interesting case.
AddSimulatedVariant suggestVariant(const Scenario& scenario, const FormContext& context) {
    constexpr double better = 1.04;
    const double rate = withSignificantDigits(context.typicalRate * better, 2);
    return {{unusedName(scenario)}, std::min(1.0, rate)};
}

/// One change of each kind, to start editing from.
std::vector<Suggestion> suggestions(const Scenario& scenario, UserCount at, bool hideTrueRates) {
    const FormContext context = FormContext::at(scenario, at, hideTrueRates);
    const double fall = withSignificantDigits(context.typicalRate / 7, 1); // about a seventh, as a round number
    return {
        {ChangeDialog::tr("Change a true rate"), SetRate{context.names.front(), context.typicalRate - fall}},
        {ChangeDialog::tr("Move all true rates"), ShiftRates{-fall}},
        {ChangeDialog::tr("Add a variant"), suggestVariant(scenario, context)},
        {ChangeDialog::tr("Remove a variant"), RemoveVariant{context.names.back()}},
        {ChangeDialog::tr("Switch the policy"), Set<Policy>{settingAt<Policy>(scenario, at)}},
        {ChangeDialog::tr("Switch the memory"), Set<MemoryRule>{settingAt<MemoryRule>(scenario, at)}},
        {ChangeDialog::tr("Change the prior"), Set<Beta>{settingAt<Beta>(scenario, at)}},
        {ChangeDialog::tr("Change the feedback"), Set<Feedback>{settingAt<Feedback>(scenario, at)}},
        {ChangeDialog::tr("Change the cycles"), Set<Cycles>{settingAt<Cycles>(scenario, at)}},
        {ChangeDialog::tr("Change the traffic"), Set<Traffic>{settingAt<Traffic>(scenario, at)}},
        {ChangeDialog::tr("Change the stop rule"), Set<StopRule>{settingAt<StopRule>(scenario, at)}}};
}

} // namespace

ChangeDialog::ChangeDialog(ProjectEditor& editor, const QString& title, Apply apply, QWidget* parent)
    : QDialog(parent),
      editor_(editor),
      apply_(std::move(apply)),
      body_(new QVBoxLayout),
      error_(new ErrorLabel) {
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);

    if (editor.playback().isPlaying()) {
        editor.playback().pause();
        connect(this, &QDialog::finished, &editor.playback(), &Playback::play);
    }
    connect(&editor, &ProjectEditor::refused, error_, &ErrorLabel::say);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 14, 16, 14);
    column->setSpacing(10);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(fontMetrics().averageCharWidth() * 46);
    column->addLayout(body_);
    column->addWidget(error_);
    column->addWidget(okAndCancel(this));
}

void ChangeDialog::addVariant(ProjectEditor& editor, QWidget* parent) {
    auto* dialog = new ChangeDialog(
        editor, tr("Add a variant"), [&editor](const Event& event) { return editor.change(event.change); },
        parent);
    dialog->showForm(
        suggestVariant(editor.scenario(), FormContext::at(editor.scenario(), dialog->time(), false)));
    dialog->open();
}

void ChangeDialog::editVariant(ProjectEditor& editor, const AddSimulatedVariant& start, QWidget* parent) {
    const auto apply = [&editor, name = start.variant.name](const Event& event) {
        return editor.editVariant(name, std::get<AddSimulatedVariant>(event.change));
    };
    auto* dialog = new ChangeDialog(editor, tr("How this variant starts"), apply, parent);
    dialog->body_->addWidget(
        noteLabel(tr("This rewrites the variant's past too. To change its rate from now on, use its slider.")));
    dialog->showForm(start);
    dialog->open();
}

void ChangeDialog::schedule(ProjectEditor& editor, UserCount at, QWidget* parent) {
    auto* dialog = new ChangeDialog(
        editor, tr("Schedule an event"), [&editor](const Event& event) { return editor.schedule(event); },
        parent);
    dialog->askForTime(at);
    dialog->askForKind();
    dialog->open();
}

void ChangeDialog::editEvent(ProjectEditor& editor, std::size_t index, QWidget* parent) {
    auto* dialog = new ChangeDialog(
        editor, tr("Edit the event"),
        [&editor, index](const Event& event) { return editor.replaceEvent(index, event); }, parent);
    dialog->askForTime(editor.scenario().events[index].at);
    dialog->showForm(editor.scenario().events[index].change);
    dialog->open();
}

UserCount ChangeDialog::time() const {
    return at_ ? at_->wholeValue() : editor_.playback().position();
}

FormContext ChangeDialog::context() const {
    return FormContext::at(editor_.scenario(), time(), editor_.hidesTrueRates());
}

void ChangeDialog::askForTime(UserCount at) {
    at_ = new NumberField(tr("At user"), NumberField::Format::count(
                                             0, static_cast<double>(std::max(at, editor_.scenario().users))));
    at_->setValue(static_cast<double>(at));
    connect(at_, &NumberField::refused, error_, &ErrorLabel::say);
    connect(at_, &NumberField::edited, this, [this] { form_->present(form_->change(), context()); });
    auto* row = new QHBoxLayout;
    row->addWidget(new QLabel(tr("At user")), 1);
    row->addWidget(at_, 1);
    body_->addLayout(row);
    at_->setFocus();
    at_->selectAll();
}

void ChangeDialog::askForKind() {
    auto* kind = new QComboBox;
    kind->setAccessibleName(tr("Kind of event"));
    kind->setMaxVisibleItems(20);
    const auto current = [this] { return suggestions(editor_.scenario(), time(), editor_.hidesTrueRates()); };
    for (const auto& [caption, change] : current()) kind->addItem(caption);
    connect(kind, &QComboBox::activated, this,
            [this, current](int index) { showForm(current()[index].change); });
    body_->addWidget(kind);
    showForm(current().front().change);
}

void ChangeDialog::showForm(const Change& change) {
    const ChangeForm* old = form_;
    form_ = makeForm(change);
    delete old;
    body_->addWidget(form_);
    form_->present(change, context());
    connect(form_, &ChangeForm::refused, error_, &ErrorLabel::say);
    connect(form_, &ChangeForm::edited, error_, &QWidget::hide);
    putFormBeforeButtons();
    if (at_ == nullptr) form_->findChild<QLineEdit*>()->setFocus();
}

// In the tab order, since the form is made after them.
void ChangeDialog::putFormBeforeButtons() {
    QWidget* previous = nullptr;
    for (const QWidget* part : std::initializer_list<QWidget*>{form_, findChild<QDialogButtonBox*>()})
        for (QWidget* control : part->findChildren<QWidget*>())
            if ((control->focusPolicy() & Qt::TabFocus) != 0 && control->window() == this) {
                if (previous) setTabOrder(previous, control);
                previous = control;
            }
}

void ChangeDialog::accept() {
    const bool typedWell = std::ranges::all_of(findChildren<NumberField*>(), &NumberField::commit);
    if (typedWell && apply_({time(), form_->change()})) QDialog::accept();
}

} // namespace banditlab
