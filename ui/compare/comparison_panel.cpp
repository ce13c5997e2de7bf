#include "ui/compare/comparison_panel.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include "core/base/limits.h"
#include "core/report/study_summary.h"
#include "ui/compare/contender_dialog.h"
#include "ui/editors/suggested_memory.h"
#include "ui/panels/variant_list.h"
#include "ui/theme/colours.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/number_field.h"

namespace banditlab {
namespace {

constexpr double mostRunsOfEach = 1e6;

std::string nameIn(const Project& project, const Contender& contender) {
    return contenderName(contender, project.branches[contender.branch.value_or(project.comparison.base)].name);
}

} // namespace

ComparisonPanel::ComparisonPanel(ProjectEditor& editor)
    : editor_(editor),
      base_(choiceBox(tr("Experiment"), {})),
      users_(new NumberField(tr("Users in a run"), NumberField::Format::count(1, limits::users))),
      runs_(new NumberField(tr("Runs of each"), NumberField::Format::count(2, mostRunsOfEach))),
      contenders_(new QVBoxLayout),
      add_(new QToolButton) {
    add_->setText(tr("Add a scenario"));
    add_->setIcon(QIcon(":/icons/plus.svg"));
    add_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    add_->setPopupMode(QToolButton::InstantPopup);
    add_->setMenu(new QMenu(add_));
    connect(add_->menu(), &QMenu::aboutToShow, this, [this] { fillAddMenu(add_->menu()); });
    contenders_->setSpacing(2);
    auto* sizes = new QFormLayout;
    for (NumberField* field : {users_, runs_}) {
        sizes->addRow(field->accessibleName(), field);
        connect(field, &NumberField::refused, &editor, &ProjectEditor::refused);
    }

    QVBoxLayout* column = sideColumn(this);
    column->addWidget(headingLabel(tr("Scenarios")));
    column->addWidget(noteLabel(tr("All meet the same users. The first is the yardstick.")));
    column->addLayout(contenders_);
    column->addWidget(add_);
    column->addSpacing(10);
    column->addWidget(headingLabel(tr("True rates at the start")));
    column->addWidget(base_);
    column->addWidget(new VariantList(editor, VariantList::Scope::StartOfComparison));
    column->addSpacing(10);
    column->addLayout(sizes);

    column->addStretch();

    connect(base_, &QComboBox::activated, this, [this](int index) {
        editor_.editProject(tr("Experiment to compare"),
                            [index](Project& project) { project.comparison.base = index; });
    });
    connect(users_, &NumberField::edited, this, [this] { editor_.setUsers(users_->wholeValue()); });
    connect(runs_, &NumberField::edited, this, [this] {
        editor_.editProject(tr("Runs to compare"),
                            [this](Project& project) { project.comparison.runs = runs_->wholeValue(); });
    });
    connect(&editor.document(), &Document::changed, this, &ComparisonPanel::refresh);
    refresh();
}

void ComparisonPanel::fillAddMenu(QMenu* menu) {
    const Project& project = editor_.document().project();
    const Scenario& base = *project.branches[project.comparison.base].scenario;
    const double kept = suggestedMemory(FormContext::at(base, 0, false));
    std::vector<Contender> offers;
    for (const Change& change : std::initializer_list<Change>{
             Set<Policy>{{Thompson()}}, Set<Policy>{{TopTwo()}}, Set<Policy>{{FixedSplit()}},
             Set<Policy>{{EpsilonGreedy()}}, Set<Policy>{{Ucb1()}},
             Set<MemoryRule>{Decay{Decay::rateFor(kept / 2)}}, Set<MemoryRule>{Window{std::llround(kept)}},
             Set<Feedback>{{.delayMinutes = 24 * 60}}})
        offers.push_back({.changes = {change}});
    if (project.branches.size() > 1)
        for (std::size_t branch = 0; branch < project.branches.size(); ++branch)
            offers.push_back({.branch = branch});

    menu->clear();
    for (const Contender& offer : offers) {
        if (std::ranges::count(project.comparison.contenders, offer) > 0) continue;
        const QString name = qt(nameIn(project, offer));
        menu->addAction(literalCaption(name), this, [this, offer, name] {
            editor_.editProject(tr("Compare %1").arg(name),
                                [&](Project& edited) { edited.comparison.contenders.push_back(offer); });
        });
    }
    menu->addSeparator();
    menu->addAction(tr("Something else…"), this, [this, index = project.comparison.contenders.size()] {
        (new ContenderDialog(editor_, index, window()))->open();
    });
}

void ComparisonPanel::listContenders() {
    discardWidgets(contenders_);
    for (std::size_t i = 0; i < listed_.size(); ++i) {
        const QString name = qt(listed_[i]);
        auto* edit = new QToolButton;
        setRole(edit, "quiet");
        edit->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        edit->setIcon(dotIcon(variantColour(i)));
        edit->setText(literalCaption(fontMetrics().elidedText(name, Qt::ElideMiddle, width() - 100)));
        edit->setToolTip(literalTip(tr("%1\nClick to edit it.").arg(name)));
        connect(edit, &QToolButton::clicked, this,
                [this, i] { (new ContenderDialog(editor_, i, window()))->open(); });
        QToolButton* remove = iconButton("close", tr("Remove %1").arg(name));
        connect(remove, &QToolButton::clicked, this, [this, i, name] {
            editor_.editProject(tr("Remove %1").arg(name), [i](Project& project) {
                project.comparison.contenders.erase(project.comparison.contenders.begin() +
                                                    static_cast<std::ptrdiff_t>(i));
            });
        });
        auto* entry = new QWidget;
        auto* row = new QHBoxLayout(entry);
        row->setContentsMargins(0, 0, 0, 0);
        row->addWidget(edit);
        row->addStretch();
        row->addWidget(remove);
        contenders_->addWidget(entry);
    }
}

void ComparisonPanel::refresh() {
    const Project& project = editor_.document().project();
    const Comparison& comparison = project.comparison;
    base_->clear();
    for (const Branch& branch : project.branches) base_->addItem(tr("In the branch %1").arg(qt(branch.name)));
    base_->setCurrentIndex(static_cast<int>(comparison.base));
    base_->setVisible(project.branches.size() > 1);
    users_->setValue(static_cast<double>(project.branches[comparison.base].scenario->users));
    runs_->setValue(static_cast<double>(comparison.runs));
    add_->setEnabled(comparison.contenders.size() < Comparison::mostContenders);

    std::vector<std::string> names;
    for (const Contender& contender : comparison.contenders) names.push_back(nameIn(project, contender));
    if (names == listed_) return;
    listed_ = std::move(names);
    listContenders();
}

} // namespace banditlab
