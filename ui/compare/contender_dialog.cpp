#include "ui/compare/contender_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>

#include "ui/editors/forms.h"
#include "ui/theme/fonts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/error_label.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {

ContenderDialog::ContenderDialog(ProjectEditor& editor, std::size_t index, QWidget* parent)
    : QDialog(parent),
      editor_(editor),
      index_(index),
      branch_(choiceBox(tr("Branch"), {tr("The experiment on the page")})),
      error_(new ErrorLabel) {
    const Project& project = editor.document().project();
    const std::vector<Contender>& contenders = project.comparison.contenders;
    const Contender contender = index < contenders.size() ? contenders[index] : Contender();
    setWindowTitle(index < contenders.size() ? tr("Edit the scenario") : tr("Add a scenario"));
    setAttribute(Qt::WA_DeleteOnClose);
    for (const Branch& branch : project.branches) branch_->addItem(tr("The branch %1").arg(qt(branch.name)));
    branch_->setCurrentIndex(contender.branch ? static_cast<int>(*contender.branch) + 1 : 0);
    branch_->setVisible(project.branches.size() > 1);

    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->setSpacing(10);
    column->addWidget(branch_);
    column->addWidget(noteLabel(tr("Tick what differs from the experiment. It then holds for the whole run.")));
    auto* row = new QHBoxLayout;
    row->setSpacing(24);
    column->addLayout(row);

    Scenario scenario =
        withSettings(*project.branches[contender.branch.value_or(project.comparison.base)].scenario, {});
    for (const Change& change : contender.changes) applySetting(change, scenario);
    struct Offer {
        QString caption;
        Change change;
    };
    const auto addColumn = [&](std::initializer_list<Offer> offers) {
        auto* part = new QVBoxLayout;
        row->addLayout(part);
        for (const auto& [caption, change] : offers) {
            auto* own = new QCheckBox(caption);
            ChangeForm* form = makeForm(change);
            settings_.push_back({own, form});
            own->setFont(boldFont(font()));
            own->setChecked(std::ranges::count(contender.changes, change.index(), &Change::index) > 0);
            form->setFixedWidth(fontMetrics().averageCharWidth() * 40);
            form->present(change, FormContext::at(scenario, 0, editor.hidesTrueRates()));
            connect(form, &ChangeForm::edited, own, [own] { own->setChecked(true); });
            connect(form, &ChangeForm::refused, error_, &ErrorLabel::say);
            part->addWidget(own);
            part->addWidget(form);
            part->addSpacing(10);
        }
        part->addStretch();
    };
    const ExperimentSpec& experiment = scenario.experiment;
    addColumn({{tr("Its own policy"), Set<Policy>{experiment.policy}},
               {tr("Its own prior"), Set<Beta>{experiment.prior}}});
    addColumn({{tr("Its own memory"), Set<MemoryRule>{experiment.memory}},
               {tr("Its own feedback"), Set<Feedback>{scenario.world.feedback}}});
    addColumn({{tr("Its own stop rule"), Set<StopRule>{experiment.stop}}});
    column->addWidget(error_);
    column->addWidget(okAndCancel(this));
    connect(&editor, &ProjectEditor::refused, error_, &ErrorLabel::say);
}

void ContenderDialog::accept() {
    if (!std::ranges::all_of(findChildren<NumberField*>(), &NumberField::commit)) return;
    Contender contender;
    if (branch_->currentIndex() > 0) contender.branch = branch_->currentIndex() - 1;
    for (const auto& [own, form] : settings_)
        if (own->isChecked()) contender.changes.push_back(form->change());
    const bool done = editor_.editProject(windowTitle(), [&](Project& project) {
        project.scenarioOf(contender); // only to check it: it throws if the settings do not fit
        project.comparison.contenders.resize(std::max(project.comparison.contenders.size(), index_ + 1));
        project.comparison.contenders[index_] = contender;
    });
    if (done) QDialog::accept();
}

} // namespace banditlab
