#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>

#include "core/base/limits.h"
#include "ui/editors/forms.h"

namespace banditlab {
namespace {

using Format = NumberField::Format;

class StopForm : public ChangeForm {
public:
    StopForm() {
        addCondition(StopCondition::ProbBest, tr("Chance to be best"), Format::percent(0.5), 0.95);
        addCondition(StopCondition::ExpectedLoss, tr("Expected loss"), Format::points(1e-12, 1), 0.0002);
        addCondition(StopCondition::ValueRemaining, tr("Value remaining"), Format::percent(1e-9), 0.01);
        addCondition(StopCondition::TrafficShare, tr("Share of traffic"), Format::percent(0.001), 0.9);
        addCondition(StopCondition::PValue, tr("p-value"), {1e-12, 1}, 0.05);
        addCondition(StopCondition::Days, tr("Days"), {1e-6, 1e6}, 14);
        every_ = addNumber(tr("Check every"), Format::count(1, limits::users, tr(" users")));
        minimum_ = addNumber(tr("Not before"), Format::count(0, limits::users, tr(" users")));
        ship_ = addRow({}, makeCheck(tr("Then ship the leader")));
        note_ = addNote();
    }

    Change change() const override { return Set<StopRule>{rule()}; }

private:
    struct Condition {
        QCheckBox* used;
        NumberField* threshold;
    };

    void addCondition(StopCondition condition, const QString& name, const Format& format, double usual) {
        const auto [used, threshold] = conditions_[condition] = {makeCheck(name), makeNumber(name, format)};
        threshold->setValue(usual);
        threshold->setFixedWidth(threshold->fontMetrics().horizontalAdvance("0.000 pt") + 18);
        auto* row = new QHBoxLayout(addRow({}, new QWidget));
        row->setContentsMargins(0, 0, 0, 0);
        row->addWidget(used, 1);
        row->addWidget(threshold);
    }

    StopRule rule() const {
        StopRule rule{{}, every_->wholeValue(), minimum_->wholeValue(), ship_->isChecked()};
        for (const auto& [condition, controls] : conditions_)
            if (controls.used->isChecked()) rule.thresholds[condition] = controls.threshold->value();
        return rule.thresholds.empty() ? StopRule() : rule;
    }

    void fill(const Change& change) override {
        const StopRule& rule = std::get<Set<StopRule>>(change).value;
        for (const auto& [condition, controls] : conditions_) {
            controls.used->setChecked(rule.thresholds.contains(condition));
            if (controls.used->isChecked()) controls.threshold->setValue(rule.thresholds.at(condition));
        }
        every_->setValue(static_cast<double>(rule.checkEvery));
        minimum_->setValue(static_cast<double>(rule.minUsers));
        ship_->setChecked(rule.ship);
    }

    void arrange() override {
        const bool stops = !rule().thresholds.empty();
        for (const auto& [condition, controls] : conditions_)
            controls.threshold->setEnabled(controls.used->isChecked());
        for (QWidget* control : std::initializer_list<QWidget*>{every_, minimum_, ship_})
            showRow(control, stops);
        note_->setText(stops ? tr("It stops at the first check where any of these is reached. The more checks, "
                                  "the more winners by luck.")
                             : tr("With no stop rule, no winner is ever declared."));
    }

    std::map<StopCondition, Condition> conditions_;
    NumberField* every_;
    NumberField* minimum_;
    QCheckBox* ship_;
    QLabel* note_;
};

} // namespace

ChangeForm* makeStopForm() {
    return new StopForm;
}

} // namespace banditlab
