#include <QCheckBox>
#include <QComboBox>
#include <QLabel>

#include "core/base/limits.h"
#include "ui/editors/forms.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

using Format = NumberField::Format;

void offerNames(QComboBox* choice, const FormContext& context, const std::string& chosen) {
    choice->clear();
    for (const std::string& name : context.names) choice->addItem(qt(name));
    if (choice->findText(qt(chosen)) < 0) choice->addItem(qt(chosen));
    choice->setCurrentText(qt(chosen));
}

class VariantForm : public ChangeForm {
public:
    VariantForm() {
        name_->setAccessibleName(tr("Name"));
        addForm(prior_);
        addRow({}, hasEvidence_);
        conversions_ = addNumber(tr("Conversions"), {0, limits::users});
        visitors_ = addNumber(tr("Visitors"), Format::count(0, limits::users));
    }

    Change change() const override {
        VariantSpec variant{name_->text().trimmed().toStdString()};
        if (ownPrior_->isChecked()) variant.prior = std::get<Set<Beta>>(prior_->change()).value;
        if (hasEvidence_->isChecked()) variant.evidence = {conversions_->value(), visitors_->value()};
        return AddSimulatedVariant{variant, rate_->value()};
    }

private:
    void fill(const Change& change) override {
        const auto& [variant, rate] = std::get<AddSimulatedVariant>(change);
        name_->setText(qt(variant.name));
        name_->selectAll();
        rate_->setValue(rate);
        rate_->setEchoMode(context().hideTrueRates ? QLineEdit::Password : QLineEdit::Normal);
        ownPrior_->setChecked(variant.prior.has_value());
        prior_->present(Set<Beta>{variant.prior.value_or(uniformPrior)}, context());
        hasEvidence_->setChecked(variant.evidence.visitors > 0);
        conversions_->setValue(variant.evidence.conversions);
        visitors_->setValue(variant.evidence.visitors);
    }

    void arrange() override {
        showRow(prior_, ownPrior_->isChecked());
        for (NumberField* field : {conversions_, visitors_}) showRow(field, hasEvidence_->isChecked());
    }

    QLineEdit* name_ = addRow(tr("Name"), new QLineEdit);
    NumberField* rate_ = addNumber(tr("True rate"), Format::percent());
    QCheckBox* ownPrior_ = addRow({}, makeCheck(tr("Give it a prior of its own")));
    ChangeForm* prior_ = makePriorForm();
    QCheckBox* hasEvidence_ = makeCheck(tr("Start it with evidence"));
    NumberField* conversions_;
    NumberField* visitors_;
};

class RemoveForm : public ChangeForm {
public:
    Change change() const override { return RemoveVariant{name_->currentText().toStdString()}; }

private:
    void fill(const Change& change) override {
        offerNames(name_, context(), std::get<RemoveVariant>(change).name);
    }

    QComboBox* name_ = addRow(tr("Variant"), makeChoice(tr("Variant"), {}));
};

class RateForm : public ChangeForm {
public:
    RateForm() { addNote(tr("Over 0 users is a sudden step; more is a steady ramp.")); }

    Change change() const override {
        return SetRate{name_->currentText().toStdString(), rate_->value(), over_->wholeValue()};
    }

private:
    void fill(const Change& change) override {
        const auto& [name, rate, over] = std::get<SetRate>(change);
        offerNames(name_, context(), name);
        rate_->setValue(rate);
        over_->setValue(static_cast<double>(over));
    }

    QComboBox* name_ = addRow(tr("Variant"), makeChoice(tr("Variant"), {}));
    NumberField* rate_ = addNumber(tr("New true rate"), Format::percent());
    NumberField* over_ = addNumber(tr("Over"), Format::count(0, limits::users, tr(" users")));
};

class ShiftForm : public ChangeForm {
public:
    ShiftForm() {
        addNote(tr("A negative number lowers them. Over 0 users is a sudden step; more is a steady ramp."));
    }

    Change change() const override { return ShiftRates{by_->value(), over_->wholeValue()}; }

private:
    void fill(const Change& change) override {
        by_->setValue(std::get<ShiftRates>(change).by);
        over_->setValue(static_cast<double>(std::get<ShiftRates>(change).over));
    }

    NumberField* by_ = addNumber(tr("Move all rates by"), Format::points(-1, 1));
    NumberField* over_ = addNumber(tr("Over"), Format::count(0, limits::users, tr(" users")));
};

} // namespace

ChangeForm* makeVariantForm() {
    return new VariantForm;
}

ChangeForm* makeRemoveForm() {
    return new RemoveForm;
}

ChangeForm* makeRateForm() {
    return new RateForm;
}

ChangeForm* makeShiftForm() {
    return new ShiftForm;
}

} // namespace banditlab
