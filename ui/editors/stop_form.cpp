#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/report/study_summary.h"
#include "core/sim/edits.h"
#include "core/study/audit.h"
#include "ui/editors/forms.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/job.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

using Format = NumberField::Format;

/// A condition that is turned on starts from the threshold that holds false winners to 5%, and the rule is
/// always shown with how often it would name one. Both are found by simulation, in the background.
class StopForm : public ChangeForm {
public:
    StopForm() {
        addCondition(StopCondition::ProbBest, tr("Chance to be best"), Format::percent(0.5), 0.95);
        addCondition(StopCondition::ExpectedLoss, tr("Expected loss"), Format::points(1e-12, 1), 0.0002);
        addCondition(StopCondition::ValueRemaining, tr("Value remaining"), Format::percent(1e-12), 0.01);
        addCondition(StopCondition::TrafficShare, tr("Share of traffic"), Format::percent(0.001), 0.9);
        addCondition(StopCondition::PValue, tr("p-value"), {.low = 1e-12, .high = 1}, 0.05);
        addCondition(StopCondition::Days, tr("Days"), {.low = 1e-6, .high = 1e6}, 14);
        every_ = addNumber(tr("Check every"), Format::count(1, limits::users, tr(" users")));
        minimum_ = addNumber(tr("Not before"), Format::count(0, limits::users, tr(" users")));
        ship_ = addRow({}, makeCheck(tr("Then ship the leader")));
        note_ = addRow({}, textLabel());
        note_->setObjectName("audit");
        connect(&job_, &Job::failed, this, [this](const QString& why) { note_->setText(sentence(why)); });
    }

    Change change() const override { return Set<StopRule>{rule()}; }

protected:
    void showEvent(QShowEvent* /*event*/) override { arrange(); }

private:
    struct Condition {
        QCheckBox* used;
        NumberField* threshold;
    };

    /// A scenario to try the rule on, and the user from whom the rule applies.
    struct Trial {
        Scenario scenario;
        UserCount from;
    };

    void addCondition(StopCondition condition, const QString& name, const Format& format, double usual) {
        auto* used = new QCheckBox(name);
        NumberField* threshold = makeNumber(name, format);
        conditions_[condition] = {used, threshold};
        connect(used, &QCheckBox::clicked, this, [this, condition](bool on) {
            if (on && condition != StopCondition::Days)
                findThreshold(condition);
            else
                touch();
        });
        threshold->setValue(usual);
        threshold->setFixedWidth(threshold->fontMetrics().horizontalAdvance("0.00000 pt") + 14);
        auto* row = new QHBoxLayout(addRow({}, new QWidget));
        row->setContentsMargins(0, 0, 0, 0);
        row->setSpacing(0);
        row->addWidget(used, 1);
        row->addWidget(threshold);
    }

    StopRule rule() const {
        StopRule rule{
            .checkEvery = every_->wholeValue(), .minUsers = minimum_->wholeValue(), .ship = ship_->isChecked()};
        for (const auto& [condition, controls] : conditions_)
            if (controls.used->isChecked()) rule.thresholds[condition] = controls.threshold->value();
        return rule.thresholds.empty() ? StopRule() : rule;
    }

    /// The scenario with this rule in force from where the form applies, or from the start if that is out of
    /// reach. None if its other settings no longer fit its variants, which the note then says.
    std::optional<Trial> trial() try {
        const Scenario scenario = withinReach(*context().scenario);
        const UserCount from = context().user() < scenario.users ? context().user() : 0;
        return Trial{withChange(scenario, from, Set<StopRule>{rule()}), from};
    } catch (const InputError& fault) {
        job_.cancel();
        note_->setText(tr("This rule cannot be tried: %1.").arg(fault.cause()));
        return std::nullopt;
    }

    void findThreshold(StopCondition condition) {
        const auto possible = trial();
        if (!possible) return touch();
        calibrating_ = condition;
        audited_.reset();
        conditions_.at(condition).threshold->setEnabled(true);
        note_->setText(tr("Finding the threshold that holds false winners to 5%…"));
        job_.start([this, condition, chosen = rule(), tried = *possible](const Progress& progress,
                                                                         const Job::Post& post) {
            const auto threshold = calibrate(tried.scenario, chosen, condition, tried.from,
                                             {.threads = allCores(), .progress = progress});
            post([this, condition, threshold] {
                if (threshold) conditions_.at(condition).threshold->setValue(*threshold);
                touch();
            });
        });
    }

    void fill(const Change& change) override {
        const StopRule& rule = std::get<Set<StopRule>>(change).value;
        keepWaiting_ = calibrating_.has_value();
        for (const auto& [condition, controls] : conditions_) {
            controls.used->setChecked(rule.thresholds.contains(condition) || condition == calibrating_);
            if (rule.thresholds.contains(condition))
                controls.threshold->setValue(rule.thresholds.at(condition));
        }
        every_->setValue(static_cast<double>(rule.checkEvery));
        minimum_->setValue(static_cast<double>(rule.minUsers));
        ship_->setChecked(rule.ship);
    }

    void arrange() override {
        // Any edit ends the wait for a threshold; being shown the same rule again does not.
        if (std::exchange(keepWaiting_, false)) return;
        calibrating_.reset();
        const bool stops = !rule().thresholds.empty();
        for (const auto& [condition, controls] : conditions_)
            controls.threshold->setEnabled(controls.used->isChecked());
        for (QWidget* control : std::initializer_list<QWidget*>{every_, minimum_, ship_})
            showRow(control, stops);
        if (stops && isVisible()) return audit();
        job_.cancel();
        audited_.reset();
        note_->setText(tr("With no stop rule, no winner is ever declared."));
    }

    void audit() {
        const auto possible = trial();
        if (!possible) return;
        const Scenario& scenario = possible->scenario;
        if (audited_ == scenario) return;
        audited_ = scenario;
        note_->setText(tr("Trying this rule on identical variants…"));
        const QString span =
            scenario.users < context().users
                ? tr(", within %1").arg(qt(counted(static_cast<double>(scenario.users), "user")))
                : "";
        job_.start([this, scenario, span](const Progress& progress, const Job::Post& post) {
            const RunningMean share = falseWinners(scenario, {.threads = allCores(), .progress = progress});
            post([this, share, span] { showFalseWinners(share, span); });
        });
    }

    void showFalseWinners(const RunningMean& share, const QString& span) {
        QString text = tr("If all variants were the same, this rule would name a winner in %1 of runs%2.")
                           .arg(qt(shareText(share)), span);
        const bool lax = share.mean() > 2 * falseWinnerBudget;
        if (lax && rule().thresholds.contains(StopCondition::ValueRemaining))
            text += tr(" Value remaining is 0 from a 95% chance on, so it cannot be made stricter than that.");
        note_->setText(text);
    }

    std::map<StopCondition, Condition> conditions_;
    NumberField* every_;
    NumberField* minimum_;
    QCheckBox* ship_;
    QLabel* note_;
    std::optional<StopCondition> calibrating_; ///< the condition whose threshold is being sought
    bool keepWaiting_ = false;        ///< tells the arrange() that follows fill() not to end that search
    std::optional<Scenario> audited_; ///< what the note's share of false winners is for
    Job job_;
};

} // namespace

ChangeForm* makeStopForm() {
    return new StopForm;
}

} // namespace banditlab
