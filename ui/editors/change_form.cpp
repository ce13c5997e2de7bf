#include "ui/editors/change_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

#include "ui/widgets/controls.h"

namespace banditlab {

FormContext FormContext::at(const Scenario& scenario, UserCount user, bool hideTrueRates) {
    FormContext context{.users = scenario.users,
                        .traffic = settingAt<Traffic>(scenario, user),
                        .typicalRate = 0,
                        .hideTrueRates = hideTrueRates,
                        .scenario = std::make_shared<const Scenario>(scenario),
                        .user = [user] { return user; }};
    const std::vector<Member> members = membersOf(scenario);
    const std::vector<double> rates = startingRatesOf(scenario);
    for (std::size_t id = 0; id < members.size(); ++id) {
        if (!members[id].liveAt(user)) continue;
        context.names.push_back(members[id].spec.name);
        context.typicalRate += rates[id];
    }
    // Two digits are enough for a suggestion.
    context.typicalRate =
        QString::number(context.typicalRate / static_cast<double>(context.names.size()), 'g', 2).toDouble();
    return context;
}

ChangeForm::ChangeForm() : grid_(new QGridLayout(this)) {
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setVerticalSpacing(6);
    grid_->setColumnStretch(0, 1);
    grid_->setColumnStretch(1, 1);
}

void ChangeForm::present(const Change& change, const FormContext& context) {
    context_ = context;
    fill(change);
    arrange();
}

void ChangeForm::touch() {
    arrange();
    emit edited();
}

NumberField* ChangeForm::makeNumber(const QString& name, const NumberField::Format& format) {
    auto* field = new NumberField(name, format);
    connect(field, &NumberField::edited, this, &ChangeForm::touch);
    connect(field, &NumberField::refused, this, &ChangeForm::refused);
    return field;
}

QComboBox* ChangeForm::makeChoice(const QString& name, const QStringList& options) {
    QComboBox* choice = choiceBox(name, options);
    connect(choice, &QComboBox::activated, this, &ChangeForm::touch);
    return choice;
}

QCheckBox* ChangeForm::makeCheck(const QString& caption) {
    auto* check = new QCheckBox(caption);
    connect(check, &QCheckBox::clicked, this, &ChangeForm::touch);
    return check;
}

void ChangeForm::place(const QString& label, QWidget* control) {
    const int row = grid_->rowCount();
    if (label.isEmpty()) {
        grid_->addWidget(control, row, 0, 1, 2);
        return;
    }
    grid_->addWidget(new QLabel(label), row, 0);
    grid_->addWidget(control, row, 1);
}

NumberField* ChangeForm::addNumber(const QString& label, const NumberField::Format& format) {
    return addRow(label, makeNumber(label, format));
}

QLabel* ChangeForm::addNote(const QString& text) {
    return addRow({}, noteLabel(text));
}

void ChangeForm::addForm(ChangeForm* inner) {
    place({}, inner);
    connect(inner, &ChangeForm::edited, this, &ChangeForm::touch);
    connect(inner, &ChangeForm::refused, this, &ChangeForm::refused);
}

void ChangeForm::showRow(QWidget* control, bool visible) {
    int row = 0;
    int unused = 0;
    grid_->getItemPosition(grid_->indexOf(control), &row, &unused, &unused, &unused);
    for (const int column : {0, 1}) grid_->itemAtPosition(row, column)->widget()->setVisible(visible);
}

} // namespace banditlab
