#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include "core/view/chart.h"
#include "ui/editors/forms.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

class CyclesForm : public ChangeForm {
public:
    CyclesForm() {
        list_->setContentsMargins(0, 0, 0, 0);
        auto* buttons = new QHBoxLayout(addRow({}, new QWidget));
        buttons->setContentsMargins(0, 0, 0, 0);
        buttons->addWidget(makeAddButton(tr("Weekly cycle"), 7));
        buttons->addWidget(makeAddButton(tr("Seasonal"), 91));
    }

    Change change() const override { return Set<Cycles>{cycles()}; }

private:
    struct Row {
        QWidget* whole;
        QComboBox* variant;
        NumberField* amplitude;
        NumberField* period;
    };

    QPushButton* makeAddButton(const QString& caption, double periodDays) {
        auto* button = new QPushButton(QIcon(":/icons/plus.svg"), caption);
        setRole(button, "segment");
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, [this, periodDays] {
            Cycles more = cycles();
            more.push_back({.amplitude = suggestedAmplitude(), .periodDays = periodDays});
            fill(Set<Cycles>{more});
            touch();
        });
        return button;
    }

    /// A twentieth of the rate, as a round number above zero.
    double suggestedAmplitude() const { return roundUp(std::max(context().typicalRate, 1e-4) / 20); }

    Cycles cycles() const {
        Cycles all;
        for (const Row& row : rows_) {
            Cycle& cycle =
                all.emplace_back(Cycle{.amplitude = row.amplitude->value(), .periodDays = row.period->value()});
            if (row.variant->currentIndex() > 0) cycle.name = row.variant->currentText().toStdString();
        }
        return all;
    }

    void addCycleRow() {
        const Row row{new QWidget, makeChoice(tr("Variant of the cycle"), {}),
                      makeNumber(tr("Swing"), NumberField::Format::points(-1, 1)),
                      makeNumber(tr("Period"), {.low = 0.001, .high = 1e6, .unit = tr(" days")})};
        QToolButton* remove = iconButton("close", tr("Remove this cycle"));
        connect(remove, &QToolButton::clicked, this, [this, index = std::ssize(rows_)] {
            Cycles fewer = cycles();
            fewer.erase(fewer.begin() + index);
            fill(Set<Cycles>{fewer});
            touch();
        });
        auto* grid = new QGridLayout(row.whole);
        grid->setContentsMargins(0, 0, 0, 4);
        grid->addWidget(row.variant, 0, 0, 1, 4);
        grid->addWidget(remove, 0, 4);
        grid->addWidget(new QLabel("±"), 1, 0);
        grid->addWidget(row.amplitude, 1, 1);
        grid->addWidget(new QLabel(tr("every")), 1, 2);
        grid->addWidget(row.period, 1, 3, 1, 2);
        list_->addWidget(row.whole);
        rows_.push_back(row);
    }

    void fill(const Change& change) override {
        const Cycles& given = std::get<Set<Cycles>>(change).value;
        while (rows_.size() < given.size()) addCycleRow();
        while (rows_.size() > given.size()) {
            rows_.back().whole->hide();
            rows_.back().whole->deleteLater(); // its own button may be what asked for this
            rows_.pop_back();
        }
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const Row& row = rows_[i];
            const Cycle& cycle = given[i];
            QStringList names;
            for (const std::string& name : context().names) names << qt(name);
            if (cycle.name && !names.contains(qt(*cycle.name))) names << qt(*cycle.name);
            row.variant->clear();
            row.variant->addItems(QStringList(tr("All variants")) + names);
            row.variant->setCurrentIndex(cycle.name ? static_cast<int>(names.indexOf(qt(*cycle.name))) + 1 : 0);
            row.amplitude->setValue(cycle.amplitude);
            row.period->setValue(cycle.periodDays);
        }
    }

    void arrange() override { showRow(listRow_, !rows_.empty()); }

    QWidget* listRow_ = addRow({}, new QWidget);
    QVBoxLayout* list_ = new QVBoxLayout(listRow_);
    std::vector<Row> rows_;
};

} // namespace

ChangeForm* makeCyclesForm() {
    return new CyclesForm;
}

} // namespace banditlab
