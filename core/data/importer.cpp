#include "core/data/importer.h"

#include <set>

#include <fmt/format.h>

#include <QBuffer>
#include <QDir>
#include <QFile>
#include <QFileInfo>

#include "core/data/csv_reader.h"
#include "core/data/row_counter.h"
#include "core/data/xlsx_reader.h"

namespace banditlab {
namespace {

constexpr std::size_t sampleRows = 1'000;
constexpr std::size_t sampleBytes = 8 << 20;
constexpr std::size_t previewRows = 50;

std::string describe(const ImportOptions& roles) {
    std::vector<std::string> parts;
    const auto say = [&](const char* role, const std::optional<std::string>& column) {
        if (column && column != ImportOptions::noColumn)
            parts.push_back(column->starts_with('@') ? fmt::format("a {} for each variant", column->substr(1))
                                                     : fmt::format("{} from \"{}\"", role, *column));
    };
    if (!roles.columns.empty()) parts.push_back(fmt::format("{} variants side by side", roles.columns.size()));
    say("variants", roles.variant);
    say("conversions", roles.conversions);
    say("visitors", roles.visitors);
    if (roles.visitors == ImportOptions::noColumn) parts.emplace_back("one row per visitor");
    say("dates", roles.date);
    say("segments", roles.segment);
    return fmt::format("Read {}.", fmt::join(parts, ", "));
}

/// Holds each sheet's first rows until its layout is known, and then passes them all to a RowCounter.
class Importer : public RowSink {
public:
    Importer(const ImportOptions& options, bool severalFiles, ImportPreview& preview)
        : options_(options), severalFiles_(severalFiles), preview_(preview) {}

    bool begin(const Sheet& sheet) override {
        sheet_ = sheet;
        sample_.clear();
        sampled_ = 0;
        counter_.reset();
        skipped_ = false;
        if (sheet.name.empty()) return true;
        preview_.sheets.push_back(sheet.name);
        if (options_.sheet && options_.sheet != ImportOptions::allSheets)
            return folded(*options_.sheet) == folded(sheet.name) &&
                   (*options_.sheet == sheet.name || !folded(sheet.name).empty());
        const bool total = sheet.several && isTotalLabel(sheet.name);
        if (sheet.hidden || total) harvest_.leftOut.addSheet(sheet, total ? "a total" : "it is hidden");
        return !sheet.hidden && !total;
    }

    bool add(const Row& row) override {
        if (counter_) {
            counter_->add(row);
            return true;
        }
        sample_.emplace_back(row);
        for (const Cell& cell : row.cells) sampled_ += sizeof(Cell) + cell.text.size();
        if (sample_.size() == sampleRows || sampled_ > sampleBytes) start();
        return !skipped_;
    }

    void end() override {
        if (!counter_ && !skipped_) start();
        if (skipped_) return;
        counter_->finish();
        // A summary beside its own data would count everything twice.
        for (const Dataset::Index variant : counter_->variants()) {
            const auto [earlier, fresh] = sheetOfVariant_.try_emplace({sheet_.file, variant}, sheet_.name);
            if (!fresh && earlier->second != sheet_.name && !options_.sheet)
                throw ImportQuestion(
                    sheet_.file,
                    fmt::format("\"{}\" is in more than one sheet.", harvest_.variants.all()[variant]), "sheet",
                    {{earlier->second, earlier->second},
                     {sheet_.name, sheet_.name},
                     {ImportOptions::allSheets, "add them all up"}});
        }
    }

    Imported finish(const std::string& source) {
        if (harvest_.variants.all().empty()) refuseEmpty(source);
        Imported imported{settle(harvest_, options_, source), harvest_.leftOut.entries()};
        std::vector<std::string>& notes = imported.data.notes;
        notes.assign(readings_.begin(), readings_.end());
        notes.insert(notes.end(), harvest_.notes.begin(), harvest_.notes.end());
        for (const LeftOut& entry : imported.leftOut) notes.push_back(entry.text());
        return imported;
    }

private:
    void start() {
        const Header header = findHeader(sample_, options_);
        const std::size_t above = header.row ? *header.row + 1 : 0;
        const std::span<const KeptRow> data = std::span(sample_).subspan(above);
        if (header.names.empty()) return skip("it has no table");

        ImportOptions roles;
        ImportOptions& chosen = readings_.empty() ? showPreview(header, data) : roles;
        try {
            counter_.emplace(sheet_, chooseLayout(sheet_, header, data, options_, severalFiles_, chosen),
                             options_, harvest_);
        } catch (const MissingColumn&) {
            if (!sheet_.several || (options_.sheet && options_.sheet != ImportOptions::allSheets)) throw;
            if (!firstMissing_)
                std::tie(firstMissing_, firstPreview_) = std::pair(std::current_exception(), preview_);
            return skip("it lacks the columns");
        }
        readings_.insert(describe(chosen));
        for (std::size_t i = 0; i + 1 < above; ++i)
            harvest_.leftOut.add(sheet_, sample_[i]->line, "above the header");
        for (const KeptRow& row : data) counter_->survey(*row);
        for (const KeptRow& row : data) counter_->add(*row);
    }

    void skip(const std::string& reason) {
        if (!sheet_.several)
            throw InputError(
                sheet_.title(),
                "there is no table here: it needs at least a column of variants and one of outcomes");
        harvest_.leftOut.addSheet(sheet_, reason);
        skipped_ = true;
    }

    ImportOptions& showPreview(const Header& header, std::span<const KeptRow> data) {
        preview_ = {preview_.sheets, header.names};
        for (const KeptRow& row : data.first(std::min(data.size(), previewRows))) {
            auto& cells = preview_.rows.emplace_back();
            for (const Cell& cell : row->cells) cells.push_back(cleanName(cell.text.substr(0, 500)));
        }
        return preview_.roles;
    }

    [[noreturn]] void refuseEmpty(const std::string& source) {
        if (readings_.empty() && firstMissing_) {
            firstPreview_.sheets = preview_.sheets;
            preview_ = firstPreview_;
            std::rethrow_exception(firstMissing_);
        }
        if (readings_.empty() && options_.sheet) {
            std::vector<ImportChoice> choices;
            for (const std::string& name : preview_.sheets) choices.push_back({name, name});
            throw ImportQuestion(source, fmt::format("no sheet is called \"{}\".", *options_.sheet), "sheet",
                                 choices);
        }
        std::string cause = "there are no rows of counts";
        for (const LeftOut& entry : harvest_.leftOut.entries())
            cause += (cause.ends_with('.') ? " " : ". ") + entry.text();
        throw InputError(source, cause);
    }

    const ImportOptions& options_;
    bool severalFiles_;
    ImportPreview& preview_;
    Harvest harvest_;
    std::set<std::string> readings_;
    std::map<std::pair<std::string, Dataset::Index>, std::string> sheetOfVariant_;
    std::exception_ptr firstMissing_;
    ImportPreview firstPreview_;

    Sheet sheet_;
    std::vector<KeptRow> sample_;
    std::size_t sampled_ = 0;
    std::optional<RowCounter> counter_;
    bool skipped_ = false;
};

std::string titleOf(const ImportInput& input) {
    return input.path == "-" ? "standard input" : QFileInfo(input.path).fileName().toStdString();
}

void read(const ImportInput& input, const std::string& title, const ImportOptions& options, RowSink& sink,
          const Progress& progress) {
    if (input.text) {
        QBuffer buffer;
        buffer.setData(*input.text);
        buffer.open(QIODevice::ReadOnly);
        return readCsv(buffer, {title}, options, sink, progress);
    }
    QFile file(input.path);
    if (!(input.path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        throw InputError(input.path.toStdString(), "cannot open it: " + file.errorString().toStdString());
    const QByteArray start = file.peek(4);
    if (start == "\xd0\xcf\x11\xe0")
        throw InputError(
            title,
            "this is an old or password-protected Excel file; save it as XLSX with no password, or as CSV");
    if (start == "PK\x03\x04") {
        if (input.path == "-" || file.isSequential())
            throw InputError(title, "a workbook cannot be read from a pipe; give its path");
        return readXlsx(input.path, title, sink, progress);
    }
    readCsv(file, {title}, options, sink, progress);
    if (file.error() != QFile::NoError)
        throw InputError(title, "cannot read it: " + file.errorString().toStdString());
}

} // namespace

Imported importTables(const std::vector<ImportInput>& inputs, const ImportOptions& options,
                      ImportPreview& preview, const Progress& progress) {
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
        read(input, titles.emplace_back(title), options, importer, progress.part(before, before + share));
    }
    return importer.finish(fmt::format("{}", fmt::join(titles, ", ")));
}

} // namespace banditlab
