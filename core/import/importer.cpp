#include "core/import/importer.h"

#include <set>

#include <fmt/format.h>

#include <QBuffer>
#include <QDir>
#include <QFile>
#include <QFileInfo>

#include "core/import/delimiter.h"
#include "core/import/labels.h"
#include "core/import/row_counter.h"
#include "core/import/vocabulary.h"
#include "core/tables/csv_reader.h"
#include "core/tables/unsupported_formats.h"
#include "core/tables/xlsx_reader.h"

namespace banditlab {
namespace {

constexpr std::size_t sampleRows = 1'000;
constexpr std::size_t sampleBytes = 8 << 20;
constexpr std::size_t previewRows = 50;
constexpr std::size_t previewCellBytes = 500;

bool isSameSheetName(const std::string& first, const std::string& second) {
    return sameIgnoringCase(trimmed(first), trimmed(second));
}

std::string describe(const ImportOptions& roles) {
    std::vector<std::string> parts;
    const auto say = [&](const char* role, const std::optional<std::string>& column) {
        if (column && column != ImportOptions::noColumn)
            parts.push_back(column->starts_with('@') ? fmt::format("a {} for each variant", column->substr(1))
                                                     : fmt::format("{} from \"{}\"", role, *column));
    };
    if (!roles.columns.empty()) parts.push_back(fmt::format("{} variants side by side", roles.columns.size()));
    for (const std::string& column : roles.variant) say("variants", column);
    say("conversions", roles.conversions);
    say("visitors", roles.visitors);
    if (roles.visitors == ImportOptions::noColumn) parts.emplace_back("one row per visitor");
    say("dates", roles.date);
    say("segments", roles.segment);
    return fmt::format("Read {}.", fmt::join(parts, ", "));
}

std::string whatIsCounted(const Layout& layout) {
    const std::vector<std::string>& names = layout.header.names;
    const auto& [name, conversions, visitors, failuresOnly] = layout.sources.front();
    std::string text = fmt::format("\"{}\" out of ", names[conversions]);
    if (!visitors)
        text += "all rows, each taken as one visitor";
    else
        text += fmt::format("{}\"{}\"", failuresOnly ? "itself plus " : "", names[*visitors]);
    return layout.sources.size() > 1 ? text + ", and likewise for the other variants" : text;
}

// What is cut from the start or the middle of a running total is still in every later row.
void requireWholeRunningTotals(const Layout& layout, const ImportOptions& options) {
    using enum Filter::Relation;
    for (const auto& [column, filter] : layout.filters)
        if (options.runningTotals == true && column == layout.date &&
            (filter.relation == Unequal || filter.relation == Greater || filter.relation == AtLeast))
            throw InputError("the filter " + filter.text(),
                             "running totals include every earlier day, so they can only be cut at their end");
}

/// Holds each sheet's first rows until its layout is known, and then passes them all to a RowCounter.
class Importer : public RowSink {
public:
    Importer(const ImportOptions& options, bool severalFiles, ImportPreview& preview)
        : options_(options), severalFiles_(severalFiles), preview_(preview) {}

    void beginFile(const std::string& title) { totals_.files.push_back(title); }

    bool begin(const Sheet& sheet) override {
        sheet_ = sheet;
        sample_.clear();
        sampledBytes_ = 0;
        counter_.reset();
        skipped_ = false;
        if (sheet.name.empty()) return true;
        preview_.sheets.push_back(sheet.name);
        if (options_.namesSheets())
            return std::ranges::any_of(
                options_.sheets, [&](const std::string& name) { return isSameSheetName(sheet.name, name); });
        const bool total = sheet.several && isTotalLabel(sheet.name);
        if (sheet.hidden || total) totals_.leftOut.addSheet(sheet, total ? "a total" : "it is hidden");
        return !sheet.hidden && !total;
    }

    bool add(const Row& row) override {
        if (counter_) {
            counter_->add(row);
            return true;
        }
        sample_.emplace_back(row);
        for (const Cell& cell : row.cells) sampledBytes_ += sizeof(Cell) + cell.text.size();
        if (sample_.size() == sampleRows || sampledBytes_ > sampleBytes) start(/*wholeSheet=*/false);
        return !skipped_;
    }

    void end() override {
        if (!counter_ && !skipped_) start(/*wholeSheet=*/true);
        if (skipped_) return;
        counter_->finish();
        // A summary beside its own data would count everything twice.
        for (const Dataset::Index variant : counter_->variants()) {
            const auto [earlier, fresh] = sheetOfVariant_.try_emplace({sheet_.file, variant}, sheet_.name);
            if (!fresh && earlier->second != sheet_.name && options_.sheets.empty())
                throw ImportQuestion(
                    sheet_.file,
                    fmt::format("\"{}\" is in more than one sheet.", totals_.variants.all()[variant]), "sheet",
                    {{earlier->second, earlier->second},
                     {sheet_.name, sheet_.name},
                     {ImportOptions::allSheets, "add them all up"}});
        }
    }

    Imported finish(const std::string& source) {
        requireNamedSheets(source);
        std::vector<std::string> selection = describeSelection(totals_, options_);
        if (totals_.variants.all().empty()) refuseEmpty(source);
        Imported imported{settle(totals_, options_, source), totals_.leftOut.entries()};
        Provenance& provenance = imported.data.provenance;
        imported.data.metric.goal = allUnwanted_ ? Goal::Lowest : Goal::Highest;
        provenance.counted = fmt::format("{}", fmt::join(counted_, ", or "));
        provenance.visitorsAreUsers = visitorsAreUsers_;
        provenance.filters = std::move(selection);
        std::vector<std::string>& notes = imported.data.notes;
        notes.assign(readings_.begin(), readings_.end());
        if (!unusedGroups_.empty())
            notes.push_back(fmt::format(
                "Rows were added up whatever their {:.60}. To look inside such a column, make it the segment.",
                fmt::join(unusedGroups_, " or ")));
        notes.insert(notes.end(), totals_.notes.begin(), totals_.notes.end());
        for (const LeftOut& entry : imported.leftOut) notes.push_back(entry.text());
        return imported;
    }

private:
    void start(bool wholeSheet) {
        const Header header = findHeader(sample_, options_);
        const std::size_t above = header.row ? *header.row + 1 : 0;
        const std::span<const KeptRow> data = std::span(sample_).subspan(above);
        if (header.names.empty()) return skip("it has no table");

        // The preview is of the first sheet that can be used.
        const bool previewed = readings_.empty();
        if (previewed) fillPreview(header, data);
        ImportOptions roles;
        ImportOptions& chosen = previewed ? preview_.roles : roles;
        try {
            Layout layout = chooseLayout(sheet_, header, {data, wholeSheet}, options_, severalFiles_, chosen);
            requireWholeRunningTotals(layout, options_);
            noteWhatIsCounted(layout);
            counter_.emplace(sheet_, std::move(layout), data, options_, totals_);
        } catch (const MissingColumn&) {
            if (!maySkipSheet()) throw;
            if (!firstMissing_) {
                firstMissing_ = std::current_exception();
                firstPreview_ = preview_;
            }
            return skip("it lacks the columns");
        }
        readings_.insert(describe(chosen));
        for (std::size_t i = 0; i + 1 < above; ++i)
            totals_.leftOut.add(sheet_, sample_[i]->line, "above the header");
        for (const KeptRow& row : data) counter_->survey(*row);
        for (const KeptRow& row : data) counter_->add(*row);
    }

    void noteWhatIsCounted(const Layout& layout) {
        counted_.insert(whatIsCounted(layout));
        const std::vector<std::string>& names = layout.header.names;
        for (const Layout::Source& source : layout.sources) {
            if (source.visitors && countsRepeatedEvents(names[*source.visitors])) visitorsAreUsers_ = false;
            if (!soundsUnwanted(names[source.conversions])) allUnwanted_ = false;
        }
        for (const Layout::Column column : layout.unusedGroups) unusedGroups_.insert('"' + names[column] + '"');
    }

    void requireNamedSheets(const std::string& source) const {
        for (const std::string& name : options_.sheets) {
            const auto isIt = [&](const std::string& sheet) { return isSameSheetName(sheet, name); };
            if (name == ImportOptions::allSheets || std::ranges::any_of(preview_.sheets, isIt)) continue;
            if (preview_.sheets.empty())
                throw InputError(source, fmt::format("it is text, and has no sheet \"{}\"", name));
            std::vector<ImportChoice> choices;
            for (const std::string& sheet : preview_.sheets) choices.push_back({sheet, sheet});
            throw ImportQuestion(source, fmt::format("no sheet is called \"{}\".", name), "sheet", choices);
        }
    }

    bool maySkipSheet() const { return sheet_.several && !options_.namesSheets(); }

    void skip(const std::string& reason) {
        if (!maySkipSheet())
            throw InputError(
                sheet_.title(),
                "there is no table here: it needs at least a column of variants and one of outcomes");
        totals_.leftOut.addSheet(sheet_, reason);
        skipped_ = true;
    }

    void fillPreview(const Header& header, std::span<const KeptRow> data) {
        preview_ = {preview_.sheets, header.names};
        for (const KeptRow& row : data.first(std::min(data.size(), previewRows))) {
            auto& cells = preview_.rows.emplace_back();
            for (const Cell& cell : row->cells)
                cells.push_back(cleanName(cell.text.substr(0, previewCellBytes)));
        }
    }

    [[noreturn]] void refuseEmpty(const std::string& source) {
        if (readings_.empty() && firstMissing_) {
            firstPreview_.sheets = preview_.sheets;
            preview_ = firstPreview_;
            std::rethrow_exception(firstMissing_);
        }
        std::string cause = "there are no rows of counts";
        for (const LeftOut& entry : totals_.leftOut.entries())
            cause += (cause.ends_with('.') ? " " : ". ") + entry.text();
        throw InputError(source, cause);
    }

    const ImportOptions& options_;
    bool severalFiles_;
    ImportPreview& preview_;
    ImportTotals totals_;
    std::set<std::string> readings_;
    std::set<std::string> counted_;
    std::set<std::string> unusedGroups_;
    bool visitorsAreUsers_ = true;
    bool allUnwanted_ = true;
    std::map<std::pair<std::string, Dataset::Index>, std::string> sheetOfVariant_;
    /// Why the first sheet that lacked a column was skipped, and its preview, in case no sheet can be used.
    std::exception_ptr firstMissing_;
    ImportPreview firstPreview_;

    Sheet sheet_;
    std::vector<KeptRow> sample_;
    std::size_t sampledBytes_ = 0;
    std::optional<RowCounter> counter_;
    bool skipped_ = false;
};

std::string titleOf(const ImportInput& input) {
    return input.path == "-" ? "standard input" : QFileInfo(input.path).fileName().toStdString();
}

void readText(QIODevice& device, const Sheet& sheet, const ImportOptions& options, RowSink& sink,
              const Progress& progress) try {
    const auto findDelimiter = [&](std::string_view start) { return guessDelimiter(start, sheet, options); };
    readCsv(device, sheet, {options.encoding, findDelimiter}, sink, progress);
} catch (const WrongEncoding&) {
    throw ImportQuestion(
        sheet.file, "this is not UTF-8 text. If it is a table at all, which encoding is it in?", "encoding");
}

void read(const ImportInput& input, const std::string& title, const ImportOptions& options, RowSink& sink,
          const Progress& progress) {
    if (input.text) {
        refuseUnsupportedFormats(input.text->left(bytesThatTellAFormat).toStdString(), title);
        QBuffer buffer;
        buffer.setData(*input.text);
        buffer.open(QIODevice::ReadOnly);
        return readText(buffer, {title}, options, sink, progress);
    }
    QFile file(input.path);
    if (!(input.path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        throw InputError(input.path.toStdString(), "cannot open it: " + file.errorString().toStdString());
    const QByteArray start = file.peek(bytesThatTellAFormat);
    refuseUnsupportedFormats(start.toStdString(), title);
    if (start.startsWith("PK\x03\x04")) { // a zip file, as a workbook is
        if (input.path == "-" || file.isSequential())
            throw InputError(title, "a workbook cannot be read from a pipe; give its path");
        return readXlsx(input.path, title, sink, progress);
    }
    readText(file, {title}, options, sink, progress);
    if (file.error() != QFile::NoError)
        throw InputError(title, "cannot read it: " + file.errorString().toStdString());
}

} // namespace

Imported importTables(const std::vector<ImportInput>& inputs, const ImportOptions& options,
                      ImportPreview& preview, const Progress& progress) {
    if (!options.columns.empty() && (!options.variant.empty() || options.conversions || options.visitors))
        throw InputError(
            "--columns",
            "it names the variants and their counts, so leave out --variant, --conversions and --visitors");
    Importer importer(options, inputs.size() > 1, preview);
    std::vector<std::string> titles;
    std::set<QString> paths;
    for (const ImportInput& input : inputs) {
        const QString path = QFileInfo(input.path).canonicalFilePath();
        if (!path.isEmpty() && !paths.insert(path).second)
            throw InputError(titleOf(input), "the file is given twice, and would be counted twice");
        // Files of one name in different folders may be different variants.
        const auto namesakes = std::ranges::count(inputs, titleOf(input), titleOf);
        const std::string title =
            namesakes > 1 ? fmt::format("{} {}", QFileInfo(path).dir().dirName().toStdString(), titleOf(input))
                          : titleOf(input);
        const double share = 1 / static_cast<double>(inputs.size());
        const double before = share * static_cast<double>(titles.size());
        importer.beginFile(title);
        read(input, titles.emplace_back(title), options, importer, progress.part(before, before + share));
    }
    return importer.finish(fmt::format("{}", fmt::join(titles, ", ")));
}

} // namespace banditlab
