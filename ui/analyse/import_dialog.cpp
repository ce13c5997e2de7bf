#include "ui/analyse/import_dialog.h"

#include <numeric>

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QTableWidget>

#include "core/base/number_text.h"
#include "core/report/analysis_notes.h"
#include "core/report/descriptions.h"
#include "core/view/value_text.h"
#include "ui/analyse/import_form.h"
#include "ui/theme/fonts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/notice_bar.h"
#include "ui/widgets/table_view.h"

namespace banditlab {
namespace {

constexpr std::size_t mostButtons = 4;
constexpr int mostPreviewColumns = 200;
constexpr int progressSteps = 1'000;

Table totalsTable(const Dataset& data) {
    return {{{"Variant"}, {"Visitors"}, {"Conversions"}, {"Observed rate"}},
            data.variants.size(),
            [totals = data.totals()](std::size_t i) {
                const auto& [name, variant] = totals[i];
                return Table::Row{{name, grouped(variant.users), plain(variant.sum, 12),
                                   variant.users > 0 ? rateText(variant.mean()) : "–"},
                                  i};
            }};
}

QString roleOf(const std::string& column, const ImportOptions& roles) {
    for (const ImportOptions::Pair& pair : roles.columns) {
        if (pair.conversions == column) return ImportDialog::tr("Conversions of %1").arg(qt(pair.name));
        if (pair.visitors == column) return ImportDialog::tr("Visitors of %1").arg(qt(pair.name));
    }
    if (std::ranges::count(roles.variant, column) > 0) return ImportDialog::tr("Variant");
    if (roles.conversions == column) return ImportDialog::tr("Conversions");
    if (roles.visitors == column) return ImportDialog::tr("Visitors");
    if (roles.date == column) return ImportDialog::tr("Date");
    if (roles.segment == column) return ImportDialog::tr("Segment");
    return {};
}

} // namespace

ImportDialog::ImportDialog(std::vector<ImportInput> inputs, QWidget* parent)
    : QDialog(parent),
      inputs_(std::move(inputs)),
      form_(new ImportForm),
      rows_(new QTableWidget),
      notice_(new NoticeBar),
      totals_(new TableView),
      totalsCard_(inCard({totals_})),
      notes_(noteLabel()),
      progress_(new QProgressBar) {
    setWindowTitle(inputs_.size() == 1 ? tr("Import %1").arg(QFileInfo(inputs_.front().path).fileName())
                                       : tr("Import %1 files").arg(inputs_.size()));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* options = new QScrollArea;
    options->setFrameShape(QFrame::NoFrame);
    options->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    options->setWidgetResizable(true);
    options->setWidget(form_);
    options->setFixedWidth(fontMetrics().averageCharWidth() * 48);
    rows_->setAccessibleName(tr("First rows"));
    rows_->setEditTriggers(QTableWidget::NoEditTriggers);
    rows_->setSelectionMode(QTableWidget::NoSelection);
    rows_->setTabKeyNavigation(false);
    rows_->setWordWrap(false);
    rows_->setHorizontalScrollMode(QTableWidget::ScrollPerPixel);
    rows_->verticalHeader()->hide();
    rows_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    rows_->horizontalHeader()->setMaximumSectionSize(220);
    rows_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignBottom);
    totals_->setAccessibleName(tr("Totals"));
    notes_->setObjectName("notes");
    notes_->setAlignment(Qt::AlignTop);
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(notes_);
    scroll->setFixedHeight(fontMetrics().lineSpacing() * 5);
    progress_->setTextVisible(false);
    progress_->setRange(0, progressSteps);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    import_ = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ImportDialog::reject);

    auto* grid = new QGridLayout(this);
    grid->setSpacing(10);
    grid->addWidget(options, 0, 0, 4, 1);
    grid->addWidget(rows_, 0, 1);
    grid->addWidget(notice_, 1, 1);
    grid->addWidget(totalsCard_, 2, 1);
    grid->addWidget(scroll, 3, 1);
    grid->addWidget(progress_, 4, 0);
    grid->addWidget(buttons, 4, 1);
    grid->setRowStretch(0, 1);
    grid->setColumnStretch(1, 1);
    totalsCard_->hide();
    resize(QSize(1120, 640).boundedTo(parent->size() - QSize(40, 40)));

    connect(form_, &ImportForm::edited, this, &ImportDialog::read);
    connect(&job_, &Job::progressed, this,
            [this](double done) { progress_->setValue(qRound(progressSteps * done)); });
    connect(&job_, &Job::failed, this, [this](const QString& why) { present({.error = why}); });
    connect(this, &QDialog::finished, &job_, &Job::cancel);
    read();
}

ImportDialog::Attempt ImportDialog::attempt(const std::vector<ImportInput>& inputs,
                                            const ImportOptions& options, const Progress& progress) {
    Attempt result;
    try {
        result.data = importTables(inputs, options, result.preview, progress).data;
    } catch (const ImportQuestion& question) {
        result.question = question.details();
    } catch (const InputError& fault) {
        result.error = fault.what();
    }
    return result;
}

void ImportDialog::read() {
    data_.reset();
    import_->setEnabled(false);
    job_.cancel();
    try {
        job_.start([this, inputs = inputs_, options = form_->options()](const Progress& progress,
                                                                        const Job::Post& post) {
            post([this, result = attempt(inputs, options, progress)] { present(result); });
        });
        progress_->setValue(0);
        progress_->show();
        notes_->setText(tr("Reading…"));
    } catch (const InputError& fault) {
        notice_->showError(sentence(fault.cause()));
    }
}

void ImportDialog::present(const Attempt& attempt) {
    progress_->hide();
    form_->present(attempt.preview);
    showRows(attempt.preview);
    notice_->hide();
    if (attempt.question) ask(*attempt.question);
    if (!attempt.error.isEmpty()) notice_->showError(attempt.error);

    data_ = attempt.data;
    totalsCard_->setVisible(data_.has_value());
    totals_->setTable(data_ ? totalsTable(*data_) : Table());
    QStringList notes;
    if (data_) {
        notes << tr("Found %1.").arg(qt(counted(static_cast<double>(data_->variants.size()), "variant")));
        for (const std::string& note : readingNotes(*data_)) notes << qt(note);
    }
    notes_->setText(notes.join('\n'));
    import_->setEnabled(data_.has_value());
    import_->setDefault(data_.has_value());
}

void ImportDialog::ask(const ImportQuestion::Details& question) {
    std::vector<NoticeBar::Choice> buttons;
    for (const ImportChoice& choice : question.choices) {
        const QString caption = fontMetrics().elidedText(qt(choice.meaning), Qt::ElideRight, 220);
        buttons.push_back({literalCaption(caption), [this, option = question.option, value = choice.value] {
                               form_->choose(option, value);
                           }});
    }
    if (buttons.empty() || buttons.size() > mostButtons)
        notice_->showNotice(tr("%1 Choose it on the left.").arg(qt(question.question)));
    else
        notice_->showNotice(
            qt(question.question) + (question.option == "variant" ? tr(" Others are on the left.") : ""),
            buttons);
}

// The columns in use come first, since a wide export would otherwise hide them.
void ImportDialog::showRows(const ImportPreview& preview) {
    std::vector<std::size_t> order(preview.columns.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(
        order, [&](std::size_t i) { return !roleOf(preview.columns[i], preview.roles).isEmpty(); });
    rows_->clear();
    rows_->setRowCount(static_cast<int>(preview.rows.size()));
    rows_->setColumnCount(std::min(mostPreviewColumns, static_cast<int>(order.size())));
    for (int column = 0; column < rows_->columnCount(); ++column) {
        const std::size_t inFile = order[column];
        const QString role = roleOf(preview.columns[inFile], preview.roles);
        auto* header = new QTableWidgetItem(role + '\n' + qt(preview.columns[inFile]));
        if (!role.isEmpty()) header->setFont(boldFont(font()));
        rows_->setHorizontalHeaderItem(column, header);
        for (int row = 0; row < rows_->rowCount(); ++row) {
            const std::vector<std::string>& cells = preview.rows[row];
            auto* item = new QTableWidgetItem(inFile < cells.size() ? qt(cells[inFile]) : QString());
            item->setForeground(role.isEmpty() ? palette().placeholderText() : palette().text());
            if (!role.isEmpty()) item->setBackground(palette().window());
            rows_->setItem(row, column, item);
        }
    }
    rows_->resizeColumnsToContents();
}

void ImportDialog::accept() {
    if (!data_) return;
    emit imported(*data_);
    QDialog::accept();
}

} // namespace banditlab
