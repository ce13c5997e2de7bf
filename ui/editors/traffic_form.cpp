#include <algorithm>

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLocale>

#include "ui/editors/forms.h"
#include "ui/widgets/controls.h"

namespace banditlab {
namespace {

constexpr std::array<double, 7> quietWeekends{1, 1, 1, 1, 1, 0.4, 0.4};

class TrafficForm : public ChangeForm {
public:
    TrafficForm() {
        auto* grid = new QGridLayout(week_);
        grid->setContentsMargins(0, 0, 0, 0);
        grid->setSpacing(2);
        const QLocale english(QLocale::English);
        for (int day = 0; day < 7; ++day) {
            days_[day] = makeNumber(tr("%1's traffic").arg(english.dayName(day + 1)), {.low = 0, .high = 1e9});
            days_[day]->setValue(quietWeekends[day]);
            days_[day]->setAlignment(Qt::AlignCenter);
            days_[day]->setMinimumWidth(24);
            days_[day]->setStyleSheet("padding: 3px 0");
            grid->addWidget(noteLabel(english.dayName(day + 1).left(2)), 0, day, Qt::AlignHCenter);
            grid->addWidget(days_[day], 1, day);
        }
    }

    Change change() const override {
        Traffic traffic{perHour_->value()};
        if (uneven_->isChecked()) std::ranges::transform(days_, traffic.weekdays.begin(), &NumberField::value);
        return Set<Traffic>{traffic};
    }

private:
    void fill(const Change& change) override {
        const Traffic& traffic = std::get<Set<Traffic>>(change).value;
        perHour_->setValue(traffic.usersPerHour);
        uneven_->setChecked(traffic.weekdays != Traffic().weekdays);
        if (!uneven_->isChecked()) return;
        for (std::size_t day = 0; day < days_.size(); ++day) days_[day]->setValue(traffic.weekdays[day]);
    }

    void arrange() override { showRow(week_, uneven_->isChecked()); }

    /// Shows users a day, and stores users an hour.
    NumberField* perHour_ = addNumber(tr("Users a day"), {.low = 0.001, .high = 1e9, .scale = 24});
    QCheckBox* uneven_ = addRow({}, makeCheck(tr("Varies by day of the week")));
    QWidget* week_ = addRow({}, new QWidget);
    std::array<NumberField*, 7> days_{};
};

} // namespace

ChangeForm* makeTrafficForm() {
    return new TrafficForm;
}

} // namespace banditlab
