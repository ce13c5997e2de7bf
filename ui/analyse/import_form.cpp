#include "ui/analyse/import_form.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/section.h"

namespace banditlab {

ImportForm::ImportForm() {
    auto* roles = new QFormLayout;
    addOption(roles, "variant", tr("Variant"));
    addOption(roles, "conversions", tr("Conversions"));
    addOption(roles, "visitors", tr("Visitors"));
    addOption(roles, "date", tr("Date"));
    addOption(roles, "segment", tr("Segment"));
    addOption(roles, "sheet", tr("Sheet"));
    addOption(roles, "where", tr("Only rows"), tr("such as device!=bot"));

    auto* moreOptions = new QWidget;
    auto* more = new QFormLayout(moreOptions);
    more->setContentsMargins(0, 0, 0, 0);
    addOption(more, "columns", tr("Side by side"), tr("A=conv/visits"));
    addOption(more, "hidden-rows", tr("Hidden rows"));
    addOption(more, "overlap", tr("Overlap"));
    addOption(more, "not-enrolled", tr("None, null"));
    addOption(more, "blank", tr("Blanks"));
    addOption(more, "running-totals", tr("Rows"));
    addOption(more, "ignore-case", tr("Names"));
    addOption(more, "date-order", tr("Dates"));
    addOption(more, "decimal", tr("Numbers"));
    addOption(more, "encoding", tr("Encoding"));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(roles);
    column->addWidget(new Section(tr("More options"), moreOptions));
    column->addWidget(moreOptions);
    column->addStretch();
    present({});
}

void ImportForm::addOption(QFormLayout* form, const std::string& name, const QString& label,
                           const QString& hint) {
    options_[name] = {label, hint, new QVBoxLayout};
    form->addRow(label, options_[name].column);
    addControl(name);
}

void ImportForm::addControl(const std::string& name) {
    Option& option = options_.at(name);
    const std::size_t place = option.controls.size();
    const QString title = place == 0 ? option.label : QString("%1 %2").arg(option.label).arg(place + 1);
    if (option.hint.isEmpty()) {
        QComboBox* box = choiceBox(title, {});
        box->setMaxVisibleItems(24);
        connect(box, &QComboBox::activated, this,
                [=, this] { set(name, place, box->currentData().toString().toStdString()); });
        option.controls.push_back(box);
    } else {
        auto* field = new QLineEdit;
        field->setAccessibleName(title);
        field->setPlaceholderText(place == 0 ? option.hint : tr("and…"));
        field->setToolTip(literalTip(importOptionInfo(name).help));
        connect(field, &QLineEdit::textEdited, this,
                [=, this](const QString& text) { set(name, place, text.trimmed().toStdString()); });
        option.controls.push_back(field);
    }
    option.column->addWidget(option.controls.back());
    option.values.emplace_back();
    if (place > 0) setTabOrder(option.controls[place - 1], option.controls.back());
}

void ImportForm::set(const std::string& name, std::size_t place, const std::string& value) {
    Option& option = options_.at(name);
    option.values[place] = value;
    if (importOptionInfo(name).repeatable && !option.values.back().empty()) addControl(name);
    showValues(name);
    emit edited();
}

void ImportForm::choose(const std::string& option, const std::string& value) {
    const Option& asked = options_.at(option);
    set(option, asked.hint.isEmpty() ? 0 : asked.values.size() - 1, value);
}

ImportOptions ImportForm::options() const {
    ImportOptions options;
    for (const auto& [name, option] : options_)
        for (const std::string& value : option.values)
            if (!value.empty()) options.set(name, value);
    return options;
}

void ImportForm::showValues(const std::string& name) {
    const Option& option = options_.at(name);
    const auto guessed = std::ranges::find(option.choices, option.guess, &ImportChoice::value);
    const bool untouched = std::ranges::all_of(option.values, &std::string::empty);
    const QString automatic = guessed != option.choices.end() && untouched
                                  ? tr("%1 (guessed)").arg(qt(guessed->meaning))
                                  : tr("Automatic");
    for (std::size_t place = 0; place < option.controls.size(); ++place) {
        const QString value = qt(option.values[place]);
        if (auto* field = qobject_cast<QLineEdit*>(option.controls[place])) {
            if (field->text().trimmed() != value) field->setText(value);
            continue;
        }
        auto* box = static_cast<QComboBox*>(option.controls[place]);
        box->clear();
        box->addItem(place == 0 ? automatic : tr("and…"));
        for (const ImportChoice& choice : option.choices) box->addItem(qt(choice.meaning), qt(choice.value));
        box->setCurrentIndex(std::max(0, box->findData(value)));
    }
}

void ImportForm::offer(const std::string& name, const std::optional<std::string>& guess,
                       std::vector<ImportChoice> choices) {
    options_.at(name).guess = guess;
    options_.at(name).choices = std::move(choices);
    showValues(name);
}

void ImportForm::present(const ImportPreview& preview) {
    const auto withColumns = [&](std::vector<ImportChoice> choices) {
        for (std::size_t i = 0; i < preview.columns.size(); ++i) {
            const std::string& name = preview.columns[i];
            const bool ambiguous = std::ranges::count(preview.columns, name) > 1;
            choices.push_back({.value = ambiguous ? "Column " + std::to_string(i + 1) : name, .meaning = name});
        }
        return choices;
    };
    const auto text = [](const QString& words) { return words.toStdString(); };
    const ImportOptions& roles = preview.roles;
    offer("variant", roles.variant.empty() ? std::nullopt : std::optional(roles.variant.front()),
          withColumns({{ImportOptions::byFile, text(tr("A file each"))},
                       {ImportOptions::bySheet, text(tr("A sheet each"))}}));
    offer("conversions", roles.conversions, withColumns({}));
    offer("visitors", roles.visitors, withColumns({{ImportOptions::noColumn, text(tr("One row each"))}}));
    offer("date", roles.date, withColumns({{ImportOptions::noColumn, text(tr("None"))}}));
    offer("segment", roles.segment, withColumns({{ImportOptions::noColumn, text(tr("None"))}}));

    std::vector<ImportChoice> sheets{{ImportOptions::allSheets, text(tr("All, added up"))}};
    for (const std::string& name : preview.sheets) sheets.push_back({name, name});
    offer("sheet", std::nullopt, sheets);
    options_.at("sheet").controls.front()->setEnabled(!preview.sheets.empty());
    for (const ImportOptionInfo& info : importOptionInfo())
        if (!info.choices.empty()) offer(info.name, std::nullopt, info.choices);
}

} // namespace banditlab
