#include <span>

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

#include "core/base/overloaded.h"
#include "ui/editors/forms.h"
#include "ui/widgets/line_label.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr std::size_t mostWeightRows = 40;

class PolicyForm : public ChangeForm {
public:
    PolicyForm() {
        weightRows_->setContentsMargins(0, 0, 0, 0);
        epsilon_->setValue(EpsilonGreedy().epsilon);
        floor_->setValue(0.01);
    }

    Change change() const override {
        return Set<Policy>{{rule(), hasFloor_->isChecked() ? floor_->value() : 0}};
    }

private:
    Policy::Rule rule() const {
        FixedSplit split;
        if (weighted_->isChecked()) {
            split = split_;
            for (const auto& [name, field] : weights_) split.weights[name] = field->value();
        }
        // In the order of the choices, which is that of Policy::Rule.
        const auto rules = std::to_array<Policy::Rule>(
            {Thompson(), TopTwo(), split, EpsilonGreedy{epsilon_->value()}, Ucb1()});
        static_assert(std::tuple_size_v<decltype(rules)> == std::variant_size_v<Policy::Rule>);
        return rules[kind_->currentIndex()];
    }

    void fill(const Change& change) override {
        const Policy& policy = std::get<Set<Policy>>(change).value;
        kind_->setCurrentIndex(static_cast<int>(policy.rule.index()));
        hasFloor_->setChecked(policy.minShare > 0);
        if (policy.minShare > 0) floor_->setValue(policy.minShare);
        if (const auto* greedy = std::get_if<EpsilonGreedy>(&policy.rule)) epsilon_->setValue(greedy->epsilon);
        const auto* split = std::get_if<FixedSplit>(&policy.rule);
        split_ = split ? *split : FixedSplit();
        weighted_->setChecked(!split_.weights.empty());
        if (names_ != context().names) makeWeightRows();
        for (const auto& [name, field] : weights_) field->setValue(split_.weightsOf({name}).front());
    }

    void makeWeightRows() {
        names_ = context().names;
        weights_.clear();
        while (weightRows_->rowCount() > 0) weightRows_->removeRow(0);
        for (const std::string& name : std::span(names_).first(std::min(names_.size(), mostWeightRows))) {
            auto* label = new LineLabel;
            label->setText(qt(name));
            label->setMinimumWidth(110);
            weights_[name] = makeNumber(tr("Weight of %1").arg(qt(name)), {.low = 0, .high = 1e6});
            weightRows_->addRow(label, weights_[name]);
        }
    }

    void arrange() override {
        const Policy::Rule chosen = rule();
        const bool fixed = std::holds_alternative<FixedSplit>(chosen);
        showRow(epsilon_, std::holds_alternative<EpsilonGreedy>(chosen));
        showRow(weighted_, fixed);
        showRow(weightList_, fixed && weighted_->isChecked());
        showRow(floor_, hasFloor_->isChecked());
        note_->setText(std::visit(
            Overloaded{
                [](const Thompson&) {
                    return tr("Each variant is shown as often as it is likely to be best.");
                },
                [](const TopTwo&) {
                    return tr("Half the users go to a challenger, to settle which is best sooner.");
                },
                [](const FixedSplit&) { return tr("The variants take turns, whatever the results."); },
                [](const EpsilonGreedy&) {
                    return tr("Shows the best so far, apart from a share picked at random.");
                },
                [](const Ucb1&) { return tr("Shows the variant whose rate could plausibly be highest."); }},
            chosen));
    }

    /// In the order of Policy::Rule.
    static QStringList ruleNames() {
        const std::array names{tr("Thompson sampling"), tr("Top-two sampling"), tr("Fixed split"),
                               tr("Epsilon-greedy"), tr("UCB1")};
        static_assert(std::tuple_size_v<decltype(names)> == std::variant_size_v<Policy::Rule>);
        return {names.begin(), names.end()};
    }

    QComboBox* kind_ = addRow({}, makeChoice(tr("Policy"), ruleNames()));
    QLabel* note_ = addNote();
    NumberField* epsilon_ = addNumber(tr("Explore"), NumberField::Format::percent());
    QCheckBox* weighted_ = addRow({}, makeCheck(tr("Set weights")));
    QWidget* weightList_ = addRow({}, new QWidget);
    QFormLayout* weightRows_ = new QFormLayout(weightList_);
    QCheckBox* hasFloor_ = addRow({}, makeCheck(tr("Keep a minimum share")));
    NumberField* floor_ = addNumber(tr("For each variant"), NumberField::Format::percent());
    FixedSplit split_; ///< holds the weights that have no row
    std::vector<std::string> names_;
    std::map<std::string, NumberField*> weights_;
};

} // namespace

ChangeForm* makePolicyForm() {
    return new PolicyForm;
}

} // namespace banditlab
