#include "ui/analyse/import_form.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

#include "ui/widgets/look.h"
#include "ui/widgets/section.h"

namespace banditlab {

ImportForm::ImportForm() {
    auto* roles = new QFormLayout;
    addChoice(roles, "variant", tr("Variant"));
    addChoice(roles, "conversions", tr("Conversions"));
    addChoice(roles, "visitors", tr("Visitors"));
    addChoice(roles, "date", tr("Date"));
    addChoice(roles, "segment", tr("Segment"));
    addChoice(roles, "sheet", tr("Sheet"));
    addText(roles, "where", tr("Only rows"), tr("column=value"));

    auto* more = new QFormLayout(new QWidget);
    more->setContentsMargins(0, 0, 0, 0);
    addText(more, "columns", tr("Side by side"), tr("A=conv/visits; B=…"));
    addChoice(more, "blank", tr("Blanks"));
    addChoice(more, "running-totals", tr("Rows"));
    addChoice(more, "ignore-case", tr("Names"));
    addChoice(more, "date-order", tr("Dates"));
    addChoice(more, "decimal", tr("Numbers"));
    addChoice(more, "encoding", tr("Encoding"));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(roles);
    column->addWidget(new Section(tr("More options"), more->parentWidget()));
    column->addWidget(more->parentWidget());
    column->addStretch();
    present({});
}

void ImportForm::addChoice(QFormLayout* form, const std::string& option, const QString& label) {
    QComboBox* box = boxes_[option] = choiceBox(label, {});
    box->setMaxVisibleItems(24);
    form->addRow(label, box);
    connect(box, &QComboBox::activated, this,
            [this, option, box] { choose(option, box->currentData().toString().toStdString()); });
}

void ImportForm::addText(QFormLayout* form, const std::string& option, const QString& label,
                         const QString& hint) {
    QLineEdit* field = fields_[option] = new QLineEdit;
    field->setAccessibleName(label);
    field->setPlaceholderText(hint);
    field->setToolTip(tr("Put a semicolon between several."));
    form->addRow(label, field);
    connect(field, &QLineEdit::textEdited, this, [this, option](const QString& text) {
        chosen_[option] = text.toStdString();
        emit edited();
    });
}

void ImportForm::choose(const std::string& option, const std::string& value) {
    chosen_[option] = value;
    if (fields_.contains(option)) {
        QLineEdit* field = fields_[option];
        field->setText(field->text().isEmpty() ? qt(value) : field->text() + "; " + qt(value));
        chosen_[option] = field->text().toStdString();
    }
    emit edited();
}

ImportOptions ImportForm::options() const {
    ImportOptions options;
    for (const auto& [option, value] : chosen_) {
        const QStringList values = fields_.contains(option) ? qt(value).split(';') : QStringList(qt(value));
        for (const QString& one : values)
            if (!one.trimmed().isEmpty()) options.set(option, one.trimmed().toStdString());
    }
    return options;
}

void ImportForm::fill(const std::string& option, const std::optional<std::string>& guess,
                      const std::vector<ImportChoice>& choices) {
    QComboBox* box = boxes_.at(option);
    const auto guessed = std::ranges::find(choices, guess, &ImportChoice::value);
    box->clear();
    box->addItem(guessed != choices.end() && chosen_[option].empty()
                     ? tr("%1 (guessed)").arg(qt(guessed->meaning))
                     : tr("Automatic"));
    for (const auto& [value, meaning] : choices) box->addItem(qt(meaning), qt(value));
    box->setCurrentIndex(chosen_[option].empty() ? 0 : std::max(0, box->findData(qt(chosen_[option]))));
}

void ImportForm::present(const ImportPreview& preview) {
    const auto withColumns = [&](std::vector<ImportChoice> choices) {
        for (std::size_t i = 0; const std::string& name : preview.columns) {
            ++i;
            choices.push_back(
                {std::ranges::count(preview.columns, name) > 1 ? "Column " + std::to_string(i) : name, name});
        }
        return choices;
    };
    const auto text = [](const QString& words) { return words.toStdString(); };
    const ImportOptions& roles = preview.roles;
    fill("variant", roles.variant,
         withColumns({{ImportOptions::byFile, text(tr("A file each"))},
                      {ImportOptions::bySheet, text(tr("A sheet each"))}}));
    fill("conversions", roles.conversions, withColumns({}));
    fill("visitors", roles.visitors, withColumns({{ImportOptions::noColumn, text(tr("One row each"))}}));
    fill("date", roles.date, withColumns({{ImportOptions::noColumn, text(tr("None"))}}));
    fill("segment", roles.segment, withColumns({{ImportOptions::noColumn, text(tr("None"))}}));

    std::vector<ImportChoice> sheets{{ImportOptions::allSheets, text(tr("All, added up"))}};
    for (const std::string& name : preview.sheets) sheets.push_back({name, name});
    fill("sheet", std::nullopt, sheets);
    boxes_.at("sheet")->setEnabled(!preview.sheets.empty());
    for (const ImportOptionInfo& info : importOptionInfo())
        if (!info.choices.empty()) fill(info.name, std::nullopt, info.choices);
}

} // namespace banditlab
