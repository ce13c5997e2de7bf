#include <QCheckBox>
#include <QComboBox>
#include <QLabel>

#include "core/base/number_text.h"
#include "core/report/descriptions.h"
#include "ui/editors/forms.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

class FeedbackForm : public ChangeForm {
public:
    Change change() const override {
        const auto delay = exponential_->isChecked() ? Feedback::Delay::Exponential : Feedback::Delay::Fixed;
        return Set<Feedback>{{.delayMinutes = delay_->value(),
                              .delay = delay,
                              .batchMinutes = batch_->value(),
                              .lostShare = lost_->value(),
                              .pendingAsFailures = asFailures_->isChecked()}};
    }

private:
    /// Shows hours, and stores minutes.
    static NumberField::Format hours() {
        constexpr double day = 24 * 60;
        return {.low = 0,
                .high = 6e7,
                .unit = tr(" hours"),
                .scale = 1.0 / 60,
                .digits = 4,
                .otherUnits = {{"m", 1},
                               {"min", 1},
                               {"minute", 1},
                               {"h", 60},
                               {"hr", 60},
                               {"hour", 60},
                               {"d", day},
                               {"day", day}}};
    }

    void fill(const Change& change) override {
        const Feedback& feedback = std::get<Set<Feedback>>(change).value;
        delay_->setValue(feedback.delayMinutes);
        exponential_->setChecked(feedback.delay == Feedback::Delay::Exponential);
        batch_->setValue(feedback.batchMinutes);
        lost_->setValue(feedback.lostShare);
        asFailures_->setChecked(feedback.pendingAsFailures);
    }

    void arrange() override {
        const auto users = [&](const NumberField* field) {
            return qt(counted(static_cast<double>(context().traffic.usersIn(field->value())), "user"));
        };
        QStringList parts;
        if (delay_->value() > 0) parts << tr("outcomes arrive %1 late").arg(users(delay_));
        if (batch_->value() > 0) parts << tr("beliefs update every %1").arg(users(batch_));
        const QString noWait = lost_->value() > 0 ? tr("Outcomes that do arrive are known at once.")
                                                  : tr("Each outcome is known before the next user arrives.");
        note_->setText(parts.empty() ? noWait : tr("At this traffic, %1.").arg(parts.join(tr(", and "))));
        showRow(exponential_, delay_->value() > 0);
        showRow(asFailures_, !parts.empty() || lost_->value() > 0);
    }

    NumberField* delay_ = addNumber(tr("Delay"), hours());
    QCheckBox* exponential_ = addRow({}, makeCheck(tr("Delays vary (exponential)")));
    NumberField* batch_ = addNumber(tr("Update every"), hours());
    NumberField* lost_ = addNumber(tr("Never arrive"), NumberField::Format::percent());
    QCheckBox* asFailures_ = addRow({}, makeCheck(tr("Count pending as failures")));
    QLabel* note_ = addNote();
};

} // namespace

ChangeForm* makeFeedbackForm() {
    return new FeedbackForm;
}

} // namespace banditlab
