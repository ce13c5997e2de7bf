#include "ui/plan/plan_form.h"

#include <QCheckBox>
#include <QFormLayout>

#include "core/base/limits.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/number_field.h"

namespace banditlab {

PlanForm::PlanForm(ProjectEditor& editor)
    : rows_(new QFormLayout(this)),
      baseRate_(new NumberField(tr("Base rate"), NumberField::Format::percent(1e-6, 0.9999))),
      lift_(new NumberField(tr("Smallest lift"), NumberField::Format::percent(1e-4, 100))),
      variants_(new NumberField(tr("Variants"), NumberField::Format::count(2, limits::liveVariants))),
      dailyUsers_(new NumberField(tr("Users a day"), {.low = 1, .high = 1e9})),
      power_(new NumberField(tr("Power"), NumberField::Format::percent(0.5, 0.999))),
      lowerIsBetter_(new QCheckBox(tr("Lower is better"))),
      fromCounts_(new QCheckBox(tr("Use the counts in Analyse"))) {
    lift_->setToolTip(
        literalTip(tr("The smallest lift worth finding, relative to the base rate: 20% takes 5% to 6%.")));
    power_->setToolTip(literalTip(tr("How often the classical test should find that lift.")));
    fromCounts_->setToolTip(
        literalTip(tr("Each group of runs then draws its true rates from their posteriors.")));

    rows_->setContentsMargins(0, 0, 0, 0);
    for (NumberField* field : {baseRate_, lift_, variants_, dailyUsers_, power_}) {
        rows_->addRow(field->accessibleName(), field);
        connect(field, &NumberField::refused, &editor, &ProjectEditor::refused);
        connect(field, &NumberField::edited, this, [this, &editor, field] {
            editor.editProject(field->accessibleName(),
                               [this](Project& project) { readNumbersInto(project.plan); });
        });
    }
    rows_->addRow(lowerIsBetter_);
    rows_->addRow(fromCounts_);
    connect(lowerIsBetter_, &QCheckBox::clicked, this, [this, &editor](bool lower) {
        editor.editProject(lowerIsBetter_->text(), [lower](Project& project) {
            project.plan.goal = lower ? Goal::Lowest : Goal::Highest;
        });
    });
    connect(fromCounts_, &QCheckBox::clicked, this, [this, &editor](bool on) {
        editor.editProject(fromCounts_->text(), [on](Project& project) { project.plan.fromCounts = on; });
    });
}

void PlanForm::readNumbersInto(PlanRequest& request) const {
    request.baseRate = baseRate_->value();
    request.lift = lift_->value();
    request.variants = variants_->wholeValue();
    request.dailyUsers = dailyUsers_->value();
    request.power = power_->value();
}

void PlanForm::present(const PlanRequest& request) {
    fromCounts_->setChecked(request.fromCounts);
    lowerIsBetter_->setChecked(request.goal == Goal::Lowest);
    lowerIsBetter_->setEnabled(!request.fromCounts); // Analyse then says which way is good
    baseRate_->setValue(request.baseRate);
    lift_->setValue(request.lift);
    variants_->setValue(static_cast<double>(request.variants));
    dailyUsers_->setValue(request.dailyUsers);
    power_->setValue(request.power);
    for (NumberField* field : {baseRate_, variants_}) rows_->setRowVisible(field, !request.fromCounts);
}

} // namespace banditlab
