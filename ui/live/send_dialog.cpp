#include "ui/live/send_dialog.h"

#include <nlohmann/json.hpp>

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPointer>
#include <QPushButton>

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/base/whole_file.h"
#include "core/report/descriptions.h"
#include "ui/live/server_link.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/error_label.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/save_dialog.h"

namespace banditlab {

SendDialog::SendDialog(TestSpec spec, ServerLink* link, QWidget* parent)
    : QDialog(parent),
      spec_(std::move(spec)),
      link_(link),
      name_(new QLineEdit),
      window_(
          new NumberField(tr("Attribution window"),
                          {.low = 0, .high = 1e9, .unit = " min", .otherUnits = {{"h", 60}, {"d", 24 * 60}}})),
      failures_(new QCheckBox(tr("We also report users who do not convert"))),
      error_(new ErrorLabel) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("New test"));
    name_->setAccessibleName(tr("Name"));
    name_->setPlaceholderText(tr("such as signup-button"));
    window_->setValue(spec_.attributionMinutes);
    connect(window_, &NumberField::refused, error_, &ErrorLabel::say);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->addButton(tr("Save as a file…"), QDialogButtonBox::ActionRole), &QPushButton::clicked,
            this, [this] {
                if (filledIn())
                    saveTo(askWhereToSave(this, tr("Save the test"), {{tr("Tests"), "json"}}, exportFolder(),
                                          name_->text() + ".json"));
            });
    QPushButton* start = buttons->addButton(tr("Start on the server"), QDialogButtonBox::AcceptRole);
    start->setEnabled(link != nullptr);
    connect(start, &QPushButton::clicked, this, &SendDialog::send);

    const ExperimentSpec& experiment = spec_.experiment;
    auto* form = new QFormLayout(this);
    form->addRow(noteLabel(tr("From the Simulate page, less the true rates: %1. %2. %3. Stop rule: %4.")
                               .arg(qt(counted(static_cast<double>(experiment.variants.size()), "variant")),
                                    qt(describe(experiment.policy)), qt(describe(experiment.memory)),
                                    qt(describe(experiment.stop)))));
    form->addRow(name_->accessibleName(), name_);
    form->addRow(window_->accessibleName(), window_);
    form->addRow(
        noteLabel(tr("A user who has not converted by then counts as a failure. Every outcome waits that long, "
                     "so rehearse it as a delay.")));
    form->addRow(failures_);
    form->addRow(noteLabel(tr("Then each outcome counts as soon as it arrives.")));
    form->setSizeConstraint(QLayout::SetFixedSize); // it grows to take an error
    form->addRow(error_);
    form->addRow(buttons);
}

std::optional<Json> SendDialog::filledIn() try {
    if (!window_->commit()) return std::nullopt;
    spec_.name = name_->text().trimmed().toStdString();
    spec_.attributionMinutes = window_->value();
    spec_.reportsFailures = failures_->isChecked();
    const TestSpec checked = readTestSpec(JsonNode(writeTestSpec(spec_)));
    requireFitForRealUsers(checked);
    return writeTestSpec(checked);
} catch (const InputError& fault) {
    error_->say(fault.cause());
    return std::nullopt;
}

void SendDialog::saveTo(const QString& path) try {
    const std::optional<Json> test = filledIn();
    if (!test || path.isEmpty()) return;
    writeFile(path, jsonText(*test));
    accept();
} catch (const WriteError& fault) {
    error_->say(fault.what());
}

void SendDialog::send() {
    const std::optional<Json> test = filledIn();
    if (!test) return;
    const QPointer self(this); // it may be closed before the answer comes
    link_->post(
        "/tests", *test,
        [self](const JsonNode& created) {
            if (self) emit self->sent(qt(created["name"].text()));
            if (self) self->accept();
        },
        [self](const QString& why) {
            if (self) self->error_->say(why);
        });
}

} // namespace banditlab
