#include "ui/panels/variant_list.h"

#include <QLabel>
#include <QSlider>
#include <QToolButton>
#include <QVBoxLayout>

#include "core/base/number_text.h"
#include "core/numeric/interval.h"
#include "core/view/chart.h"
#include "ui/panels/change_dialog.h"
#include "ui/theme/colours.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr std::size_t mostRows = 30;
constexpr int widestBeside = 90; // a longer name gets a line of its own
constexpr int widestName = 240;
constexpr int sliderSteps = 500;

struct Entry {
    VariantId id;
    const VariantSpec* spec;
    double startingRate;
    double rate;
};

// Variants often differ by a point or two, so the sliders span only the neighbourhood of their rates.
Interval sliderRange(const std::vector<Entry>& entries) {
    const auto [low, high] = std::ranges::minmax(entries, {}, &Entry::startingRate);
    const auto [lowNow, highNow] = std::ranges::minmax(entries, {}, &Entry::rate);
    constexpr double leastRoom = 0.001;
    constexpr double mostRoom = 0.12;
    const double room = std::clamp(high.startingRate, leastRoom, mostRoom);
    return {std::clamp(low.startingRate - room, 0.0, lowNow.rate),
            std::clamp(high.startingRate + room, highNow.rate, 1.0)};
}

std::vector<Entry> entriesOf(const ProjectEditor& editor, VariantList::Scope scope) {
    std::vector<Entry> entries;
    if (scope == VariantList::Scope::StartOfComparison) {
        const Project& project = editor.document().project();
        const Scenario& base = *project.branches[project.comparison.base].scenario;
        for (VariantId id = 0; id < base.world.rates.size(); ++id)
            entries.push_back({.id = id,
                               .spec = &base.experiment.variants[id],
                               .startingRate = base.world.rates[id],
                               .rate = base.world.rates[id]});
    } else if (const auto& snapshot = editor.playback().snapshot()) {
        const RunView& view = *snapshot->run;
        const std::vector<double> startingRates = startingRatesOf(*view.scenario);
        for (const VariantReading& variant : view.now.reading.variants)
            entries.push_back({.id = variant.id,
                               .spec = &view.members[variant.id].spec,
                               .startingRate = startingRates[variant.id],
                               .rate = view.steadyRates[variant.id]});
    }
    return entries;
}

} // namespace

class VariantList::Row : public QWidget {
public:
    /// What all the rows share.
    struct Scale {
        Interval range; ///< of the sliders
        int nameWidth;
        bool hidden;
    };

    Row(ProjectEditor& editor, Scope scope) {
        const auto apply = [&editor, scope](const Change& change) {
            return scope == Scope::Live
                       ? editor.change(change)
                       : editor.changeStart(editor.document().project().comparison.base, change);
        };
        if (scope == Scope::Live) hint_ = tr("\nClick to rename it, or to give it a prior or evidence.");
        setRole(name_, "quiet");
        name_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

        ignoreWheel(slider_);
        rate_->setFixedWidth(fontMetrics().horizontalAdvance("0.000%") + 14);

        grid_->setContentsMargins(0, 0, 0, 0);
        grid_->setHorizontalSpacing(4);
        grid_->setVerticalSpacing(0);
        grid_->setColumnStretch(1, 1);
        grid_->addWidget(name_, 1, 0);
        grid_->addWidget(slider_, 1, 1);
        grid_->addWidget(hidden_, 1, 1);
        grid_->addWidget(rate_, 1, 2);
        grid_->addWidget(remove_, 1, 3);

        if (scope == Scope::Live)
            connect(name_, &QToolButton::clicked, this,
                    [this, &editor] { ChangeDialog::editVariant(editor, start_, window()); });
        connect(remove_, &QToolButton::clicked, this,
                [this, apply] { apply(RemoveVariant{start_.variant.name}); });
        connect(rate_, &NumberField::edited, this,
                [this, apply] { apply(SetRate{start_.variant.name, rate_->value()}); });
        connect(rate_, &NumberField::refused, &editor, &ProjectEditor::refused);
        connect(slider_, &QSlider::sliderPressed, &editor, &ProjectEditor::beginDrag);
        connect(slider_, &QSlider::sliderReleased, &editor, &ProjectEditor::endDrag);
        connect(slider_, &QSlider::valueChanged, this, [this, apply](int step) {
            constexpr double nineDecimals = 1e9; // drops the product's rounding error
            apply(SetRate{start_.variant.name, std::round(step * perStep_ * nineDecimals) / nineDecimals});
        });
    }

    void present(const Entry& entry, const Scale& scale) {
        if (entry.id != id_ || entry.spec->name != start_.variant.name || scale.nameWidth != name_->width())
            label(entry.id, qt(entry.spec->name), scale.nameWidth);
        id_ = entry.id;
        start_ = {*entry.spec, entry.startingRate};
        slider_->setVisible(!scale.hidden);
        rate_->setVisible(!scale.hidden);
        hidden_->setVisible(scale.hidden);
        // A drifting rate must not replace what the user has selected to type over.
        if (!rate_->hasSelectedText()) rate_->setValue(entry.rate);
        if (slider_->isSliderDown()) return;
        perStep_ = roundUp(scale.range.width() / sliderSteps);
        const QSignalBlocker quiet(slider_);
        slider_->setRange(qRound(scale.range.low / perStep_), qRound(scale.range.high / perStep_));
        slider_->setValue(qRound(entry.rate / perStep_));
    }

private:
    void label(VariantId id, const QString& name, int width) {
        const QColor colour = variantColour(id);
        name_->setFixedWidth(width);
        grid_->removeWidget(name_);
        if (width > widestBeside)
            grid_->addWidget(name_, 0, 0, 1, 4, Qt::AlignLeft);
        else
            grid_->addWidget(name_, 1, 0);
        name_->setIcon(dotIcon(colour));
        name_->setText(literalCaption(fontMetrics().elidedText(name, Qt::ElideMiddle, width - 30)));
        name_->setToolTip(literalTip(name + hint_));
        name_->setAccessibleName(tr("Edit %1").arg(name));
        slider_->setStyleSheet(QString("QSlider::handle:horizontal { background: %1; }").arg(colour.name()));
        slider_->setAccessibleName(tr("Slider for %1").arg(name));
        rate_->setAccessibleName(tr("True rate of %1").arg(name));
        remove_->setAccessibleName(tr("Remove %1").arg(name));
    }

    QString hint_;
    QGridLayout* grid_ = new QGridLayout(this);
    QToolButton* name_ = new QToolButton;
    QSlider* slider_ = new QSlider(Qt::Horizontal);
    QLabel* hidden_ = noteLabel(tr("hidden"));
    NumberField* rate_ =
        new NumberField({}, {.low = 0, .high = 1, .unit = "%", .scale = 100, .digits = 3, .tenths = true});
    QToolButton* remove_ = iconButton("close", tr("Remove this variant"));
    VariantId id_ = 0;
    AddSimulatedVariant start_;
    double perStep_ = 1;
};

VariantList::VariantList(ProjectEditor& editor, Scope scope)
    : editor_(editor), scope_(scope), column_(new QVBoxLayout(this)), more_(noteLabel()) {
    column_->setContentsMargins(0, 0, 0, 0);
    column_->setSpacing(4);
    column_->addWidget(more_);
    if (scope == Scope::Live)
        connect(&editor.playback(), &Playback::updated, this, &VariantList::refresh);
    else
        connect(&editor.document(), &Document::changed, this, &VariantList::refresh);
    refresh();
    connect(&editor, &ProjectEditor::hideTrueRatesChanged, this, &VariantList::refresh);
}

void VariantList::refresh() {
    const std::vector<Entry> live = entriesOf(editor_, scope_);
    if (live.empty()) return;
    const std::size_t shown = std::min(live.size(), mostRows);
    while (rows_.size() < shown) {
        rows_.push_back(new Row(editor_, scope_));
        column_->insertWidget(column_->count() - 1, rows_.back());
    }

    Row::Scale scale{.range = sliderRange(live), .nameWidth = 0, .hidden = editor_.hidesTrueRates()};
    for (std::size_t i = 0; i < shown; ++i) {
        const int wanted = fontMetrics().horizontalAdvance(qt(live[i].spec->name)) + 32;
        scale.nameWidth = std::max(scale.nameWidth, std::min(wanted, widestName));
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        rows_[i]->setVisible(i < shown);
        if (i < shown) rows_[i]->present(live[i], scale);
    }
    more_->setVisible(live.size() > shown);
    more_->setText(
        tr("%1 more. Change them under Events.").arg(qt(grouped(static_cast<double>(live.size() - shown)))));
}

} // namespace banditlab
