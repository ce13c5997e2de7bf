#include <QComboBox>
#include <QLabel>

#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/report/descriptions.h"
#include "core/view/value_text.h"
#include "ui/editors/forms.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

class PriorForm : public ChangeForm {
public:
    PriorForm() { strength_->setValue(defaultPriorStrength); }

    Change change() const override { return Set<Beta>{prior()}; }

private:
    enum Kind { Uniform, Jeffreys, Weak, Custom };

    Beta prior() const {
        switch (kind_->currentIndex()) {
        case Uniform:
            return uniformPrior;
        case Jeffreys:
            return jeffreysPrior;
        case Weak:
            return weakPrior(rate_->value(), strength_->value());
        default:
            return {alpha_->value(), beta_->value()};
        }
    }

    void fill(const Change& change) override {
        const Beta given = std::get<Set<Beta>>(change).value;
        // The kinds overlap, so the one that the user chose stays while it fits. Otherwise these are tried in
        // turn.
        for (const Kind kind : {Uniform, Jeffreys, Custom})
            if (given != prior()) kind_->setCurrentIndex(kind);
        alpha_->setValue(given.alpha);
        beta_->setValue(given.beta);
        if (kind_->currentIndex() != Weak) rate_->setValue(std::clamp(context().typicalRate, 0.001, 0.999));
    }

    void arrange() override {
        for (NumberField* field : {rate_, strength_}) showRow(field, kind_->currentIndex() == Weak);
        for (NumberField* field : {alpha_, beta_}) showRow(field, kind_->currentIndex() == Custom);
        const Beta shown = prior();
        note_->setText(shown == uniformPrior
                           ? tr("Beta(1, 1): before any data, every rate is equally plausible.")
                           : tr("%1: as if %2 had converted at %3.")
                                 .arg(qt(betaText(shown)), qt(counted(shown.weight(), "visitor")),
                                      qt(rateText(shown.mean()))));
    }

    QComboBox* kind_ = addRow(
        {}, makeChoice(tr("Prior"), {tr("Uniform"), tr("Jeffreys"), tr("Weak, around a rate"), tr("Custom")}));
    NumberField* rate_ = addNumber(tr("Expected rate"), NumberField::Format::percent());
    NumberField* strength_ =
        addNumber(tr("Strength"), {2 * limits::smallestPrior, 2 * limits::largestPrior, tr(" visitors")});
    NumberField* alpha_ = addNumber(tr("Alpha"), {limits::smallestPrior, limits::largestPrior});
    NumberField* beta_ = addNumber(tr("Beta"), {limits::smallestPrior, limits::largestPrior});
    QLabel* note_ = addNote();
};

} // namespace

ChangeForm* makePriorForm() {
    return new PriorForm;
}

} // namespace banditlab
