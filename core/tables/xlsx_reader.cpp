#include "core/tables/xlsx_reader.h"

#include <charconv>
#include <map>

#include <fmt/format.h>

#include <QDir>
#include <QRegularExpression>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/tables/zip_archive.h"

namespace banditlab {
namespace {

struct Link {
    QString type;
    QString part;
};

/// The parts that this one refers to, by id.
std::map<QString, Link> linksOf(ZipArchive& archive, const QString& part) {
    const QString folder = part.left(part.lastIndexOf('/') + 1);
    std::map<QString, Link> links;
    for (XmlPart xml(archive, folder + "_rels/" + part.mid(folder.size()) + ".rels"); xml.next();) {
        if (!xml.opens(u"Relationship")) continue;
        const QString target = xml.attribute(u"Target");
        links[xml.attribute(u"Id")] = {
            xml.attribute(u"Type").section('/', -1),
            target.startsWith('/') ? target.mid(1) : QDir::cleanPath(folder + target)};
    }
    return links;
}

QString partOfType(const std::map<QString, Link>& links, const QString& type) {
    for (const auto& [id, link] : links)
        if (link.type == type) return link.part;
    return {};
}

// Characters that XML cannot hold are written as _x000D_.
std::string unescaped(const std::string& text) {
    if (text.find("_x") == std::string::npos) return text;
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    QString escaped = QString::fromStdString(text);
    for (auto match = escape.match(escaped); match.hasMatch();
         match = escape.match(escaped, match.capturedStart() + 1))
        escaped.replace(match.capturedStart(), match.capturedLength(),
                        QChar(match.captured(1).toUShort(nullptr, 16)));
    return escaped.toStdString();
}

// Text may come in several runs, and with a phonetic guide that is no part of it.
std::string readString(XmlPart& xml, QStringView element) {
    std::string text;
    bool inGuide = false;
    while (xml.next() && !xml.closes(element) && text.size() <= limits::cellBytes) {
        if (xml.opens(u"rPh")) inGuide = true;
        if (xml.closes(u"rPh")) inGuide = false;
        if (xml.opens(u"t") && !inGuide) xml.appendText(text);
    }
    return unescaped(text);
}

/// XML Schema has two ways to say yes.
bool isTrue(const QString& text) {
    return text == "1" || text.compare("true", Qt::CaseInsensitive) == 0;
}

/// All the workbook's text, in one buffer.
class SharedStrings {
public:
    SharedStrings(ZipArchive& archive, const QString& part) {
        if (part.isEmpty() || !archive.contains(part)) return; // some writers link to one that they never made
        for (XmlPart xml(archive, part); xml.next();) {
            if (!xml.opens(u"si")) continue;
            text_ += readString(xml, u"si");
            ends_.push_back(static_cast<std::uint32_t>(text_.size()));
        }
    }

    std::optional<std::string_view> find(const std::string& number) const {
        std::size_t index = 0;
        if (std::from_chars(number.data(), number.data() + number.size(), index).ec != std::errc() ||
            index >= ends_.size() - 1)
            return std::nullopt;
        return std::string_view(text_).substr(ends_[index], ends_[index + 1] - ends_[index]);
    }

private:
    std::string text_;
    std::vector<std::uint32_t> ends_{0};
};

/// From 1, as in the reference "C7"; 0 if it has no letters.
std::size_t columnOf(const QString& reference) {
    std::size_t column = 0;
    for (const QChar c : reference.left(4))
        if (c.isLetter()) column = 26 * column + (c.toUpper().unicode() - 'A' + 1);
    return column;
}

struct CellAddress {
    std::int64_t row = 0;
    std::size_t column = 0;

    auto operator<=>(const CellAddress&) const = default;
};

/// The last row of each cell that is merged downwards, by where it starts. A sheet lists them at its end.
std::map<CellAddress, std::int64_t> mergesOf(ZipArchive& archive, const QString& part) {
    static const QRegularExpression range(R"(mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+))");
    std::map<CellAddress, std::int64_t> merges;
    for (const QRegularExpressionMatch& match :
         range.globalMatch(QString::fromLatin1(archive.textFrom(part, "mergeCells"))))
        merges[{match.captured(2).toInt(), columnOf(match.captured(1))}] = match.captured(3).toInt();
    return merges;
}

class SheetReader {
public:
    /// A program that cannot compute formulas stores 0 for each, and asks for the workbook to be
    /// `recalculated`.
    SheetReader(ZipArchive& archive, const QString& part, const Sheet& sheet, const SharedStrings& strings,
                bool recalculated)
        : archive_(archive),
          part_(part),
          xml_(archive, part),
          sheet_(sheet),
          strings_(strings),
          recalculated_(recalculated),
          merges_(mergesOf(archive, part)) {}

    void read(RowSink& sink) {
        std::vector<Cell> cells;
        auto visibility = Row::Visibility::Shown;
        while (xml_.next()) {
            if (xml_.opens(u"row")) {
                line_ = std::max<std::int64_t>(line_ + 1, xml_.attribute(u"r").toInt());
                visibility = isTrue(xml_.attribute(u"hidden")) ? hiding() : Row::Visibility::Shown;
                values_.clear();
                bytes_ = 0;
            }
            if (xml_.opens(u"c")) readCell();
            if (!xml_.closes(u"row")) continue;
            fillMerged();
            cells.clear();
            for (const Value& value : values_)
                cells.push_back({.text = value.text,
                                 .stored = value.number,
                                 .merged = value.merged,
                                 .uncomputed = value.uncomputed});
            if (!sink.add({line_, cells, visibility})) return;
        }
    }

private:
    struct Value {
        std::string text;
        bool number = false;
        bool merged = false;
        bool uncomputed = false;
    };
    struct Merge {
        std::int64_t lastRow = 0;
        Value value;
    };

    // A sheet names its filter, or a table that may have one, only after its rows.
    Row::Visibility hiding() {
        const auto has = [this](const char* element) {
            return archive_.textFrom(part_, element).startsWith(element);
        };
        if (!hiding_)
            hiding_ = has("autoFilter") || has("tablePart") ? Row::Visibility::HiddenByFilter
                                                            : Row::Visibility::HiddenByHand;
        return *hiding_;
    }

    void fillMerged() {
        std::erase_if(carried_, [this](const auto& entry) { return entry.second.lastRow < line_; });
        for (const auto& [column, merge] : carried_) {
            values_.resize(std::max(values_.size(), column));
            values_[column - 1] = merge.value;
            values_[column - 1].merged = true;
        }
        for (auto merge = merges_.lower_bound({line_, 1}); merge != merges_.end() && merge->first.row == line_;
             ++merge)
            if (const std::size_t column = merge->first.column; column <= values_.size())
                carried_[column] = {merge->second, values_[column - 1]};
    }

    Value readValue() {
        const QString type = xml_.attribute(u"t");
        std::string text;
        std::string formula;
        while (xml_.next() && !xml_.closes(u"c")) {
            if (xml_.opens(u"f")) {
                formula = "=";
                xml_.appendText(formula);
            }
            if (xml_.opens(u"v")) {
                text.clear();
                xml_.appendText(text);
            }
            if (xml_.opens(u"is")) text = readString(xml_, u"is");
        }
        const bool number = type.isEmpty() || type == "n";
        if (!formula.empty() && number && (text.empty() || (text == "0" && recalculated_)))
            return {.text = formula, .uncomputed = true};
        if (!text.empty()) text = number ? shortest(text) : spelledOut(text, type);
        return {text, number};
    }

    void readCell() {
        std::size_t column = columnOf(xml_.attribute(u"r"));
        if (column == 0) column = values_.size() + 1;
        if (column > limits::columns)
            throw InputError(sheet_.placeOf(line_),
                             "the workbook is damaged: a cell lies beyond the last column");

        Value value = readValue();
        bytes_ += value.text.size();
        if (value.text.size() > limits::cellBytes || bytes_ > limits::rowBytes)
            throw InputError(sheet_.placeOf(line_),
                             fmt::format("a cell is past the limit of {} MB, or its row of {} MB",
                                         limits::cellBytes >> 20, limits::rowBytes >> 20));
        values_.resize(std::max(values_.size(), column));
        values_[column - 1] = std::move(value);
    }

    // 7723.0 is shown as 7723, which matters where it is a variant's name.
    static std::string shortest(const std::string& text) {
        double value = 0;
        return std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc()
                   ? fmt::format("{}", value)
                   : text;
    }

    std::string spelledOut(const std::string& text, const QString& type) const {
        if (type == "b") return isTrue(QString::fromStdString(text).trimmed()) ? "TRUE" : "FALSE";
        if (type == "str") return unescaped(text);
        if (type != "s") return text;
        if (const auto shared = strings_.find(text)) return std::string(*shared);
        throw InputError(sheet_.placeOf(line_), "the workbook is damaged: a cell's text is missing");
    }

    ZipArchive& archive_;
    QString part_;
    XmlPart xml_;
    const Sheet& sheet_;
    const SharedStrings& strings_;
    bool recalculated_;
    std::optional<Row::Visibility> hiding_;
    std::int64_t line_ = 0;
    std::size_t bytes_ = 0;
    std::vector<Value> values_;
    std::map<CellAddress, std::int64_t> merges_;
    std::map<std::size_t, Merge> carried_; ///< by column
};

struct SheetPart {
    Sheet sheet;
    QString part;
};

/// The workbook's main part. Throws InputError, naming what the zip file is instead.
QString findWorkbook(ZipArchive& archive) {
    const QString part = archive.contains("_rels/.rels") ? partOfType(linksOf(archive, ""), "officeDocument")
                                                         : "xl/workbook.xml";
    if (part.endsWith(".bin"))
        archive.refuse("this is a binary Excel workbook, which cannot be read; save it as XLSX or CSV");
    if (archive.contains("mimetype") && archive.contains("content.xml"))
        archive.refuse(
            "this is an OpenDocument file, which cannot be read; use Save As to make it XLSX or CSV");
    if (archive.contains("Index/Document.iwa"))
        archive.refuse("this is an Apple Numbers file, which cannot be read; export it as XLSX or CSV");
    if (!archive.contains(part))
        archive.refuse(
            "this is a zip file, but not an Excel workbook; unpack it, and give the table that is inside");
    for (XmlPart xml(archive, part); xml.next();)
        if (xml.opens(u"workbook")) return part;
    archive.refuse(
        "this is a document, but not an Excel workbook; copy its table and paste it, or save it as CSV");
}

} // namespace

void readXlsx(const QString& path, const std::string& title, RowSink& sink, const Progress& progress) {
    ZipArchive archive(path, title, progress);
    const QString workbook = findWorkbook(archive);
    std::map<QString, Link> links = linksOf(archive, workbook);
    std::vector<SheetPart> sheets;
    bool from1904 = false;
    bool recalculated = false;
    for (XmlPart xml(archive, workbook); xml.next();) {
        if (xml.opens(u"workbookPr")) from1904 = from1904 || isTrue(xml.attribute(u"date1904"));
        if (xml.opens(u"calcPr")) recalculated = isTrue(xml.attribute(u"fullCalcOnLoad"));
        if (!xml.opens(u"sheet") || links[xml.attribute(u"id")].type != "worksheet") continue;
        const Sheet sheet{.file = title,
                          .name = xml.attribute(u"name").toStdString(),
                          .hidden = xml.attribute(u"state").endsWith("idden"), // "hidden" or "veryHidden"
                          .from1904 = from1904};
        sheets.push_back({sheet, links[xml.attribute(u"id")].part});
    }

    const SharedStrings strings(archive, partOfType(links, "sharedStrings"));
    const auto shown = std::ranges::count_if(sheets, [](const auto& entry) { return !entry.sheet.hidden; });
    for (auto& [sheet, part] : sheets) {
        sheet.several = shown > 1;
        if (!sink.begin(sheet)) continue;
        SheetReader(archive, part, sheet, strings, recalculated).read(sink);
        sink.end();
    }
}

} // namespace banditlab
