#include "ui/analyse/counts_model.h"

#include <QApplication>
#include <QPalette>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/report/charted_variants.h"
#include "core/view/chart.h"
#include "ui/theme/colours.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/number_field.h"

namespace banditlab {
namespace {

constexpr int countDigits = 12;

/// Unless the counts are sums, a blank row for a new variant follows them.
int rowsFor(const Dataset& data) {
    const auto variants = static_cast<int>(data.variants.size());
    return data.hasBreakdown() ? variants : variants + 1;
}

/// 4.000 is four thousand to some and four to others.
bool mayBeThousands(const QString& text) {
    return text.trimmed().right(4).startsWith('.');
}

void writeCell(AnalysisInput& input, std::size_t row, int column, const QString& text) {
    if (row == input.data.variants.size()) {
        std::size_t number = row + 1;
        while (std::ranges::count(input.data.variants, "Variant " + std::to_string(number)) > 0) ++number;
        input.addVariant("Variant " + std::to_string(number));
    }
    if (column == CountsModel::Name) return input.renameVariant(row, text.simplified().toStdString());

    const std::optional<double> value = parseTyped(text);
    const bool whole = value && *value == std::floor(*value) && !mayBeThousands(text);
    if (!value || *value < 0 || *value > limits::users || (column == CountsModel::Visitors && !whole))
        throw InputError("", CountsModel::tr("“%1” is not a %2 from 0 to %3")
                                 .arg(text.trimmed(),
                                      column == CountsModel::Visitors ? CountsModel::tr("whole number")
                                                                      : CountsModel::tr("number"),
                                      qt(grouped(limits::users)))
                                 .toStdString());
    if (column == CountsModel::Plan) {
        if (!input.options.split.empty()) input.options.split[row] = *value;
        return;
    }
    if (input.data.hasBreakdown())
        throw InputError("", "these are sums over dates or segments; keep only the totals first");
    requireRate(input.data.metric, "typed as counts");
    const Totals before = input.data.totals()[row].totals;
    const Totals after = column == CountsModel::Visitors ? Totals::ofRate(before.sum, *value)
                                                         : Totals::ofRate(*value, before.users);
    if (after != before) input.setTotals(row, after);
}

} // namespace

CountsModel::CountsModel(ProjectEditor& editor, QObject* parent)
    : QAbstractTableModel(parent), editor_(editor), data_(std::make_shared<const Dataset>()) {
    connect(&editor.document(), &Document::changed, this, &CountsModel::refresh);
    refresh();
}

void CountsModel::take(const Project& project) {
    data_ = project.data;
    split_ = project.analysis.split;
    totals_ = data_->totals();
}

void CountsModel::refresh() {
    const Project& project = editor_.document().project();
    if (project.data == data_ && project.analysis.split == split_) return;
    const int before = rowCount();
    const int after = rowsFor(*project.data);
    if ((project.data->source != data_->source && !project.data->source.empty()) ||
        project.data->hasBreakdown() != data_->hasBreakdown()) {
        beginResetModel(); // another experiment altogether
        take(project);
        endResetModel();
        return;
    }
    const auto differing = std::ranges::mismatch(data_->variants, project.data->variants).in1;
    const int first = std::min({before, after, static_cast<int>(differing - data_->variants.begin())});
    if (after > before) beginInsertRows({}, first, first + after - before - 1);
    if (after < before) beginRemoveRows({}, first, first + before - after - 1);
    take(project);
    if (after > before) endInsertRows();
    if (after < before) endRemoveRows();
    if (after > 0) emit dataChanged(index(0, Name), index(after - 1, Plan));
}

int CountsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : rowsFor(*data_);
}

int CountsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : Plan + 1;
}

QString CountsModel::textAt(const QModelIndex& index) const {
    const auto row = static_cast<std::size_t>(index.row());
    if (row == totals_.size() || (index.column() == Plan && split_.empty())) return {};
    if (index.column() == Name) return qt(totals_[row].name);
    if (index.column() == Plan) return qt(plain(split_[row]));
    const Totals& totals = totals_[row].totals;
    return qt(plain(index.column() == Visitors ? totals.users : totals.sum, countDigits));
}

QVariant CountsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const bool prompt = index.column() == Name && index.row() == std::ssize(totals_);
    if (role == Qt::DisplayRole && prompt) return tr("Add…");
    if (role == Qt::DisplayRole || role == Qt::EditRole) return textAt(index);
    if (role == Qt::ToolTipRole) return literalTip(textAt(index));
    if (role == Qt::ForegroundRole && prompt) return QApplication::palette().placeholderText();
    if (role == Qt::DecorationRole && index.column() == Name && !prompt)
        return rowCount() - 1 <= static_cast<int>(mostChartedVariants)
                   ? QVariant(dotIcon(variantColour(index.row())))
                   : QVariant();
    if (role == Qt::TextAlignmentRole) return headerData(index.column(), Qt::Horizontal, role);
    return {};
}

QVariant CountsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole)
        return ((section == Name ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter).toInt();
    return role == Qt::DisplayRole
               ? QStringList{tr("Variant"), tr("Visitors"), tr("Conversions"), tr("Plan")}.value(section)
               : QVariant();
}

Qt::ItemFlags CountsModel::flags(const QModelIndex& index) const {
    const bool sum = data_->hasBreakdown() && (index.column() == Visitors || index.column() == Conversions);
    return QAbstractTableModel::flags(index) | (index.isValid() && !sum ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool CountsModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    return index.isValid() && role == Qt::EditRole && value.toString() != textAt(index) &&
           write(index, {{value.toString()}});
}

bool CountsModel::write(const QModelIndex& corner, const QList<QStringList>& cells) {
    return editor_.editAnalysisInput(tr("Edit the counts"), [&](AnalysisInput& input) {
        for (int down = 0; down < cells.size(); ++down) {
            const QStringList& line = cells[down];
            for (int across = 0; across < line.size() && corner.column() + across <= Plan; ++across)
                writeCell(input, corner.row() + down, corner.column() + across, line[across]);
        }
    });
}

} // namespace banditlab
