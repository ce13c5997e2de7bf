#include <QButtonGroup>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/base/overloaded.h"
#include "ui/editors/forms.h"
#include "ui/editors/suggested_memory.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr double mostDaysKept = 1e6;

class MemoryForm : public ChangeForm {
public:
    MemoryForm() {
        segments_->setContentsMargins(0, 0, 0, 0);
        segments_->setSpacing(3);
        for (const QString& caption : {tr("All"), tr("Decay"), tr("Window"), tr("Days")}) {
            auto* button = new QPushButton(caption);
            setRole(button, "segment");
            button->setCheckable(true);
            button->setAutoDefault(false);
            kinds_->addButton(button, segments_->count());
            segments_->addWidget(button, 1);
        }
        connect(kinds_, &QButtonGroup::idClicked, this, &MemoryForm::touch);
    }

    Change change() const override { return Set<MemoryRule>{rule()}; }

private:
    /// What the suggested sizes depend on.
    struct Basis {
        double outcomesKept = 0;
        Traffic traffic;

        bool operator==(const Basis&) const = default;
    };

    MemoryRule rule() const {
        const auto clock = static_cast<Clock>(clock_->currentIndex());
        // A file's own rate is kept to the last bit until the half-life is edited.
        const double rate =
            halfLife_->value() == given_.halfLife() ? given_.rate : Decay::rateFor(halfLife_->value());
        // In the order of the buttons, which is that of MemoryRule.
        const std::array<MemoryRule, std::variant_size_v<MemoryRule>> rules{
            RememberAll(), Decay{rate, clock}, Window{size_->wholeValue(), clock}, TimeWindow{days_->value()}};
        return rules[kinds_->checkedId()];
    }

    void suggestSizes(double kept) {
        halfLife_->setValue(kept / 2);
        size_->setValue(kept);
        days_->setValue(std::min(mostDaysKept, roundNear(kept / context().traffic.usersPerDay())));
    }

    void fill(const Change& change) override {
        const MemoryRule& memory = std::get<Set<MemoryRule>>(change).value;
        if (const Basis basis{suggestedMemory(context()), context().traffic}; basis != suggestedFor_) {
            suggestedFor_ = basis;
            suggestSizes(basis.outcomesKept);
        }
        kinds_->button(static_cast<int>(memory.index()))->setChecked(true);
        std::visit(Overloaded{[](const RememberAll&) {},
                              [&](const Decay& decay) {
                                  given_ = decay;
                                  halfLife_->setValue(decay.halfLife());
                                  clock_->setCurrentIndex(static_cast<int>(decay.clock));
                              },
                              [&](const Window& window) {
                                  size_->setValue(static_cast<double>(window.size));
                                  clock_->setCurrentIndex(static_cast<int>(window.clock));
                              },
                              [&](const TimeWindow& window) { days_->setValue(window.days); }},
                   memory);
    }

    void arrange() override {
        const MemoryRule chosen = rule();
        showRow(halfLife_, std::holds_alternative<Decay>(chosen));
        showRow(size_, std::holds_alternative<Window>(chosen));
        showRow(days_, std::holds_alternative<TimeWindow>(chosen));
        showRow(clock_, std::holds_alternative<Decay>(chosen) || std::holds_alternative<Window>(chosen));
        note_->setText(std::visit(
            Overloaded{[](const RememberAll&) { return tr("Every outcome counts, however old."); },
                       [](const Decay& decay) {
                           // The longer the memory, the more nines its rate starts with.
                           const int digits =
                               2 + static_cast<int>(std::min(12.0, std::log10(decay.effectiveSize()) + 1));
                           return tr("Rate %1. Effective sample size: %2 outcomes.")
                               .arg(qt(plain(decay.rate, digits)), qt(plain(decay.effectiveSize(), 2)));
                       },
                       [](const Window&) { return tr("Older outcomes are dropped."); },
                       [&](const TimeWindow& window) {
                           return tr("About %1, at this traffic.")
                               .arg(qt(
                                   counted(std::round(window.days * context().traffic.usersPerDay()), "user")));
                       }},
            chosen));
    }

    QButtonGroup* kinds_ = new QButtonGroup(this);
    QHBoxLayout* segments_ = new QHBoxLayout(addRow({}, new QWidget));
    NumberField* halfLife_ = addNumber(tr("Half-life"), {.low = 0.1, .high = limits::users, .digits = 4});
    NumberField* size_ = addNumber(tr("Keep the last"), NumberField::Format::count(1, limits::heldOutcomes));
    NumberField* days_ =
        addRow(tr("Keep the last"),
               makeNumber(tr("Days to keep"), {.low = 1e-6, .high = mostDaysKept, .unit = tr(" days")}));
    QComboBox* clock_ =
        addRow({}, makeChoice(tr("Clock"), {tr("outcomes of the experiment"), tr("outcomes of each variant")}));
    QLabel* note_ = addNote();
    Decay given_;
    Basis suggestedFor_;
};

} // namespace

ChangeForm* makeMemoryForm() {
    return new MemoryForm;
}

} // namespace banditlab
