#include "ui/analyse/counts_panel.h"

#include <set>

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

#include "core/base/number_text.h"
#include "ui/analyse/counts_model.h"
#include "ui/editors/forms.h"
#include "ui/widgets/cell_copy.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

enum SplitChoice { NotKnown, Planned, Any };

SplitChoice splitChoiceOf(const AnalysisOptions& options) {
    if (!options.split.empty()) return Planned;
    return options.anySplit ? Any : NotKnown;
}

QString describeSource(const Dataset& data) {
    QStringList parts;
    if (!data.periods.empty()) parts << qt(counted(static_cast<double>(data.periods.size()), "period"));
    if (!data.segments.empty()) parts << qt(counted(static_cast<double>(data.segments.size()), "segment"));
    if (data.source.empty() && parts.empty())
        return CountsPanel::tr("Type here, paste cells, or drop a CSV or Excel file.");
    if (data.source == exampleSource)
        return CountsPanel::tr("From the passkey example. Press Clear before typing your own.");
    constexpr int longestSource = 120;
    return CountsPanel::tr("From %1%2.")
        .arg(qt(data.source).left(longestSource), parts.empty() ? "" : ": " + parts.join(", "));
}

} // namespace

CountsPanel::CountsPanel(ProjectEditor& editor)
    : editor_(editor),
      model_(new CountsModel(editor, this)),
      grid_(new QTableView),
      source_(noteLabel()),
      control_(choiceBox(tr("Control"), {})),
      split_(choiceBox(tr("Planned split"), {tr("Not known"), tr("As under Plan"), tr("Any: do not check")})),
      threshold_(new NumberField(tr("Chance needed"), NumberField::Format::percent(0.501, 0.999999))),
      lower_(new QCheckBox(tr("Lower is better"))),
      prior_(makePriorForm()) {
    setRole(this, "card");
    setFixedWidth(fontMetrics().horizontalAdvance("Variant 10 Visitors Conversions Plan") + 86);
    setUpGrid();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 12, 14, 12);
    column->addWidget(headingLabel(tr("Counts")));
    column->addWidget(source_);
    column->addWidget(grid_, 1);
    column->addLayout(makeButtons());
    column->addSpacing(8);
    column->addWidget(headingLabel(tr("Verdict")));
    column->addLayout(makeOptions());
    column->addSpacing(8);
    column->addWidget(headingLabel(tr("Prior")));
    column->addWidget(prior_);

    connect(prior_, &ChangeForm::edited, this, [this] {
        editor_.editAnalysis(tr("Prior"), [this](AnalysisOptions& options) {
            options.prior = std::get<Set<Beta>>(prior_->change()).value;
            validate(options.prior, "prior");
        });
    });
    connect(prior_, &ChangeForm::refused, &editor, &ProjectEditor::refused);
    connect(&editor.document(), &Document::changed, this, &CountsPanel::refresh);
    connect(&editor, &ProjectEditor::refused, this, &CountsPanel::refresh);
    refresh();
}

void CountsPanel::setUpGrid() {
    grid_->setAccessibleName(tr("Counts"));
    grid_->setModel(model_);
    grid_->setEditTriggers(QTableView::AnyKeyPressed | QTableView::DoubleClicked | QTableView::SelectedClicked |
                           QTableView::EditKeyPressed);
    grid_->setWordWrap(false);
    grid_->setIconSize({12, 12});
    grid_->verticalHeader()->hide();
    grid_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    QHeaderView* header = grid_->horizontalHeader();
    header->setSectionsClickable(false);
    header->setResizeContentsPrecision(30);
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    header->setSectionResizeMode(CountsModel::Name, QHeaderView::Stretch);

    makeCopyable(grid_);
    grid_
        ->addAction(tr("Remove the selected variants"), QKeySequence::Delete, this,
                    &CountsPanel::removeSelected)
        ->setShortcutContext(Qt::WidgetShortcut);
    grid_->addAction(tr("Keep only the totals"), this, [this] {
        editor_.editAnalysisInput(tr("Keep only the totals"), &AnalysisInput::keepOnlyTotals);
    });
}

QLayout* CountsPanel::makeButtons() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& caption, auto act) {
        auto* button = new QPushButton(caption);
        setRole(button, "segment");
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
    };
    add(tr("Import…"), &CountsPanel::importRequested);
    add(tr("Paste"), &CountsPanel::pasteRequested);
    add(tr("Remove"), &CountsPanel::removeSelected);
    add(tr("Clear"), [this] {
        editor_.editAnalysisInput(tr("Clear the counts"), [](AnalysisInput& input) { input.replaceData({}); });
    });
    return row;
}

QLayout* CountsPanel::makeOptions() {
    auto* form = new QFormLayout;
    for (QWidget* control : std::initializer_list<QWidget*>{control_, threshold_, split_})
        form->addRow(control->accessibleName(), control);
    form->addRow(lower_);
    split_->setToolTip(
        literalTip(tr("If you planned a fixed split, the visitors are checked against it. If it is not known, "
                      "a nearly even split is checked against an even one.")));
    threshold_->setToolTip(literalTip(tr("The chance to be best that makes a winner.")));

    connect(control_, &QComboBox::activated, this, [this](int index) {
        const auto name = index > 0 ? std::optional(control_->currentText().toStdString()) : std::nullopt;
        editor_.editAnalysis(tr("Control"), [&](AnalysisOptions& options) { options.control = name; });
    });
    connect(split_, &QComboBox::activated, this, [this](int index) {
        const std::size_t weights = index == Planned ? editor_.document().project().data->variants.size() : 0;
        editor_.editAnalysis(tr("Planned split"), [&](AnalysisOptions& options) {
            options.split.resize(weights, 1);
            options.anySplit = index == Any;
        });
    });
    connect(threshold_, &NumberField::edited, this, [this] {
        editor_.editAnalysis(tr("Chance needed"),
                             [this](AnalysisOptions& options) { options.threshold = threshold_->value(); });
    });
    connect(threshold_, &NumberField::refused, &editor_, &ProjectEditor::refused);
    connect(lower_, &QCheckBox::clicked, this, [this](bool lower) {
        editor_.editAnalysisInput(tr("Lower is better"), [lower](AnalysisInput& input) {
            input.data.metric.goal = lower ? Goal::Lowest : Goal::Highest;
        });
    });
    return form;
}

void CountsPanel::removeSelected() {
    std::set<std::size_t, std::greater<>> rows;
    for (const QModelIndex& index : grid_->selectionModel()->selectedIndexes()) rows.insert(index.row());
    if (rows.empty()) emit editor_.noted(tr("Click a variant first, then Remove."));
    editor_.editAnalysisInput(tr("Remove from the counts"), [&](AnalysisInput& input) {
        for (const std::size_t row : rows)
            if (row < input.data.variants.size()) input.removeVariant(row);
    });
}

bool CountsPanel::pasteNumbers(const QString& text) {
    const QModelIndex corner = grid_->currentIndex();
    if (!corner.isValid() || corner.column() == CountsModel::Name) return false;
    QList<QStringList> cells;
    for (const QString& line : text.trimmed().split('\n')) {
        cells << line.split('\t');
        if (!std::ranges::all_of(cells.back(),
                                 [](const QString& cell) { return parseTyped(cell).has_value(); }))
            return false;
    }
    model_->write(corner, cells);
    return true;
}

void CountsPanel::refresh() {
    const Project& project = editor_.document().project();
    const AnalysisOptions& options = project.analysis;
    source_->setText(describeSource(*project.data));
    grid_->setColumnHidden(CountsModel::Plan, options.split.empty());

    QStringList names(tr("Automatic"));
    for (const std::string& name : project.data->variants) names << qt(name);
    control_->clear();
    control_->addItems(names);
    control_->setCurrentIndex(options.control ? static_cast<int>(names.lastIndexOf(qt(*options.control))) : 0);
    split_->setCurrentIndex(splitChoiceOf(options));
    threshold_->setValue(options.threshold);
    lower_->setChecked(project.data->metric.goal == Goal::Lowest);
    const Counts all = Counts::of(sumOf(sumByVariant(project.data->cells, project.data->variants.size())));
    const double rateToTwoDigits = QString::number(uniformPrior.after(all).mean(), 'g', 2).toDouble();
    prior_->present(Set<Beta>{options.prior}, {.typicalRate = rateToTwoDigits});
}

} // namespace banditlab
