#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include "core/view/chart.h"
#include "ui/editors/forms.h"
#include "ui/widgets/look.h"

namespace banditlab {
namespace {

class CyclesForm : public ChangeForm {
public:
    CyclesForm() {
        list_->setContentsMargins(0, 0, 0, 0);
        auto* buttons = new QHBoxLayout(addRow({}, new QWidget));
        buttons->setContentsMargins(0, 0, 0, 0);
        for (const auto& [caption, days] :
             {std::pair{tr("Weekly cycle"), 7.0}, std::pair{tr("Seasonal"), 91.0}}) {
            auto* add = new QPushButton(QIcon(":/icons/plus.svg"), caption);
            setRole(add, "segment");
            add->setAutoDefault(false);
            buttons->addWidget(add);
            connect(add, &QPushButton::clicked, this, [this, period = days] {
                Cycles more = cycles();
                more.push_back({std::nullopt, roundUp(std::max(context().typicalRate, 1e-4) / 20), period});
                fill(Set<Cycles>{more});
                touch();
            });
        }
    }

    Change change() const override { return Set<Cycles>{cycles()}; }

private:
    struct Row {
        QWidget* whole;
        QComboBox* variant;
        NumberField* amplitude;
        NumberField* period;
    };

    Cycles cycles() const {
        Cycles all;
        for (const Row& row : rows_) {
            Cycle& cycle = all.emplace_back(Cycle{std::nullopt, row.amplitude->value(), row.period->value()});
            if (row.variant->currentIndex() > 0) cycle.name = row.variant->currentText().toStdString();
        }
        return all;
    }

    void addCycleRow() {
        const Row row{new QWidget, makeChoice(tr("Variant of the cycle"), {}),
                      makeNumber(tr("Swing"), NumberField::Format::points(-1, 1)),
                      makeNumber(tr("Period"), {0.001, 1e6, tr(" days")})};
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
        for (; rows_.size() > given.size(); rows_.pop_back()) {
            rows_.back().whole->hide();
            rows_.back().whole->deleteLater(); // its own button may be what asked for this
        }
        for (std::size_t i = 0; const Row& row : rows_) {
            const Cycle& cycle = given[i++];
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

    void arrange() override { showRow(list_->parentWidget(), !rows_.empty()); }

    QVBoxLayout* list_ = new QVBoxLayout(addRow({}, new QWidget));
    std::vector<Row> rows_;
};

} // namespace

ChangeForm* makeCyclesForm() {
    return new CyclesForm;
}

} // namespace banditlab
