#include "ui/export/export_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>

#include "core/base/number_text.h"
#include "core/base/whole_file.h"
#include "core/view/chart_data.h"
#include "ui/export/figure_preview.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/error_label.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/save_dialog.h"

namespace banditlab {
namespace {

struct Preset {
    const char* name;
    QSizeF inches;
    double dpi;
};

constexpr double cmPerInch = 2.54;
const std::array<Preset, 4> presets{{{"Slide, 16:9", ChartExport().inches, ChartExport().dpi},
                                     {"Document, page wide", QSizeF(16, 9) / cmPerInch, 300},
                                     {"Document column", QSizeF(8, 6.5) / cmPerInch, 300},
                                     {"Square", {6, 6}, 180}}};

ChartExport remembered() {
    const QSettings settings;
    const ChartExport usual;
    const int background =
        std::clamp(settings.value("export/background").toInt(), 0, static_cast<int>(Background::Transparent));
    return {.inches = settings.value("export/inches", usual.inches).toSizeF(),
            .dpi = settings.value("export/dpi", usual.dpi).toDouble(),
            .background = static_cast<Background>(background)};
}

void remember(const ChartExport& options, ChartFormat format) {
    QSettings settings;
    settings.setValue("export/inches", options.inches);
    settings.setValue("export/dpi", options.dpi);
    settings.setValue("export/background", static_cast<int>(options.background));
    settings.setValue("export/format", static_cast<int>(format));
}

/// Shows centimetres, and stores inches.
NumberField* lengthField(const QString& name) {
    return new NumberField(name,
                           {.low = 1 / cmPerInch,
                            .high = 200 / cmPerInch,
                            .unit = " cm",
                            .scale = cmPerInch,
                            .digits = 4,
                            .otherUnits = {{"mm", 0.1 / cmPerInch}, {"in", 1}, {"inch", 1}, {"inches", 1}}});
}

bool mayReplace(const QStringList& paths, QWidget* parent) {
    const auto existing =
        std::ranges::count_if(paths, [](const QString& path) { return QFileInfo::exists(path); });
    if (existing == 0) return true;
    const QString question = ExportDialog::tr("That folder has %1 of these names already. Replace?")
                                 .arg(qt(counted(static_cast<double>(existing), "file")));
    return QMessageBox::question(parent, ExportDialog::tr("Export"), question) == QMessageBox::Yes;
}

} // namespace

ExportDialog::ExportDialog(std::vector<Chart> charts, QWidget* parent)
    : QDialog(parent),
      charts_(std::move(charts)),
      preview_(new FigurePreview),
      which_(choiceBox(tr("Preview"), {})),
      title_(new QLineEdit(qt(charts_.front().title))),
      format_(
          choiceBox(tr("Format"), {tr("PNG picture"), tr("SVG, for the web and slides"), tr("PDF, for print"),
                                   tr("CSV of the data"), tr("Excel workbook of the data")})),
      preset_(choiceBox(tr("Size"), {})),
      width_(lengthField(tr("Width"))),
      height_(lengthField(tr("Height"))),
      dpi_(new NumberField(tr("Resolution"),
                           NumberField::Format::count(ChartExport::leastDpi, ChartExport::mostDpi, " dpi"))),
      background_(choiceBox(tr("Background"), {tr("Light"), tr("Dark"), tr("Transparent")})),
      summary_(noteLabel()),
      error_(new ErrorLabel),
      form_(makeForm()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(charts_.size() == 1 ? tr("Export chart") : tr("Export %1 charts").arg(charts_.size()));
    auto* sidePanel = new QWidget;
    const QString longestFormat = format_->itemText(static_cast<int>(ChartFormat::Xlsx));
    sidePanel->setFixedWidth(fontMetrics().horizontalAdvance(longestFormat) + 150);
    auto* side = new QVBoxLayout(sidePanel);
    side->setContentsMargins(8, 0, 0, 0);
    side->addLayout(form_);
    side->addWidget(summary_);
    side->addWidget(error_);
    side->addStretch();
    side->addLayout(makeButtons());
    auto* row = new QHBoxLayout(this);
    row->addWidget(preview_, 1);
    row->addWidget(sidePanel);

    const ChartExport last = remembered();
    width_->setValue(last.inches.width());
    height_->setValue(last.inches.height());
    dpi_->setValue(last.dpi);
    background_->setCurrentIndex(static_cast<int>(last.background));
    format_->setCurrentIndex(std::clamp(QSettings().value("export/format").toInt(), 0, format_->count() - 1));
    refresh();
}

QFormLayout* ExportDialog::makeForm() {
    for (const Chart& chart : charts_) which_->addItem(qt(chart.title));
    for (const Preset& preset : presets) preset_->addItem(tr(preset.name));
    preset_->addItem(tr("Custom"));
    title_->setAccessibleName(tr("Title"));
    title_->setPlaceholderText(tr("No title"));
    title_->setCursorPosition(0);

    auto* form = new QFormLayout;
    for (QWidget* field :
         std::initializer_list<QWidget*>{which_, title_, format_, preset_, width_, height_, dpi_, background_})
        form->addRow(field->accessibleName(), field);
    form->setRowVisible(which_, charts_.size() > 1);
    for (QComboBox* box : {format_, background_})
        connect(box, &QComboBox::activated, this, &ExportDialog::refresh);
    for (NumberField* field : {width_, height_, dpi_}) {
        connect(field, &NumberField::edited, this, &ExportDialog::refresh);
        connect(field, &NumberField::refused, error_, &ErrorLabel::say);
    }
    connect(preset_, &QComboBox::activated, this, &ExportDialog::choosePreset);
    connect(which_, &QComboBox::activated, this, [this] {
        title_->setText(qt(shownChart().title));
        refresh();
    });
    connect(title_, &QLineEdit::textEdited, this, [this](const QString& title) {
        shownChart().title = title.toStdString();
        refresh();
    });
    return form;
}

QLayout* ExportDialog::makeButtons() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& caption, auto act) {
        auto* button = new QPushButton(caption);
        button->setAutoDefault(false); // Enter ends a field, and shows its effect
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
        return button;
    };
    add(tr("Close"), &QDialog::reject);
    add(tr("Copy picture"), [this] {
        try {
            copy(shownChart(), options());
            summary_->setText(tr("The picture is on the clipboard."));
        } catch (const std::exception& fault) {
            error_->say(fault.what());
        }
    });
    QPushButton* save = add(charts_.size() == 1 ? tr("Save…") : tr("Save all…"), &ExportDialog::askToSave);
    setRole(save, "primary");
    return row;
}

ChartExport ExportDialog::options() const {
    return {{width_->value(), height_->value()},
            dpi_->value(),
            static_cast<Background>(background_->currentIndex())};
}

ChartFormat ExportDialog::format() const {
    return static_cast<ChartFormat>(format_->currentIndex());
}

Chart& ExportDialog::shownChart() {
    return charts_[which_->currentIndex()];
}

QString ExportDialog::fileName(const Chart& chart) const {
    return qt(std::string(chart.name) + '.' + std::string(chartSuffixes[format_->currentIndex()]));
}

void ExportDialog::choosePreset(int index) {
    const bool custom = index == std::ssize(presets);
    if (custom) return width_->setFocus();
    width_->setValue(presets[index].inches.width());
    height_->setValue(presets[index].inches.height());
    dpi_->setValue(presets[index].dpi);
    refresh();
}

void ExportDialog::refresh() try {
    const ChartExport chosen = options();
    const bool picture = format() != ChartFormat::Csv && format() != ChartFormat::Xlsx;
    for (QWidget* field : std::initializer_list<QWidget*>{title_, preset_, width_, height_, background_})
        field->setEnabled(picture);
    form_->setRowVisible(dpi_, format() == ChartFormat::Png);
    // "Custom" comes after the presets, where a search that finds none ends.
    const auto* preset = std::ranges::find(presets, chosen.inches, &Preset::inches);
    preset_->setCurrentIndex(static_cast<int>(preset - presets.begin()));
    chosen.validate();
    error_->hide();
    remember(chosen, format());
    preview_->present(chosen.figureOf(shownChart()));
    const QSize pixels = chosen.pixels();
    if (format() == ChartFormat::Png)
        summary_->setText(tr("%1 × %2 pixels.").arg(pixels.width()).arg(pixels.height()));
    else if (picture)
        summary_->setText(tr("Sharp at any size, with real text."));
    else
        summary_->setText(
            tr("The points in view: %1, with shares from 0 to 1.")
                .arg(qt(counted(static_cast<double>(chartData(shownChart()).lines.size() - 1), "row"))));
} catch (const std::exception& fault) {
    error_->say(fault.what());
}

void ExportDialog::copy(const Chart& chart, std::optional<ChartExport> chosen) {
    const ChartExport options = chosen.value_or(remembered());
    options.validate();
    auto* data = new QMimeData;
    data->setImageData(imageOf(options.figureOf(chart), options.pixels()));
    QApplication::clipboard()->setMimeData(data);
}

void ExportDialog::askToSave() {
    const QString path =
        charts_.size() == 1
            ? askWhereToSave(this, tr("Export chart"),
                             {{format_->currentText(), QFileInfo(fileName(shownChart())).suffix()}},
                             exportFolder(), fileName(shownChart()))
            : QFileDialog::getExistingDirectory(this, tr("Export the charts into"), exportFolder());
    if (!path.isEmpty()) saveTo(path);
}

void ExportDialog::saveTo(const QString& path) try {
    QStringList paths;
    for (const Chart& chart : charts_)
        paths << (charts_.size() == 1 ? path : QDir(path).filePath(fileName(chart)));
    if (charts_.size() > 1 && !mayReplace(paths, this)) return;
    for (qsizetype i = 0; i < paths.size(); ++i)
        writeFile(paths[i], chartFile(charts_[i], format(), options()).toStdString());
    noteExported(paths.front());
    emit exported(charts_.size() == 1 ? tr("Saved %1.").arg(path)
                                      : tr("Saved %1 charts in %2.").arg(charts_.size()).arg(path));
    accept();
} catch (const std::exception& fault) {
    error_->say(fault.what());
}

} // namespace banditlab
