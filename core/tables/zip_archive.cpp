#include "core/tables/zip_archive.h"

#include <fmt/format.h>
#include <zip.h>

#include <QFile>

#include "core/base/input_error.h"
#include "core/base/limits.h"

namespace banditlab {
namespace {

constexpr auto damaged = "the workbook is damaged or cut off";
constexpr qsizetype searchChunkBytes = 1 << 18;
constexpr qsizetype mostBytesAfterMarker = 16 << 20;
constexpr qsizetype xmlChunkBytes = 1 << 16;
/// The parser holds a token until it is whole, so a token's size needs a limit.
constexpr std::size_t mostTokenBytes = 8 * limits::cellBytes;
constexpr int deepestNesting = 64;

std::string tooLarge() {
    return fmt::format(
        "the workbook is past the limit of {} GB unpacked; save the sheet as CSV, which may be any size",
        limits::workbookBytes >> 30);
}

std::string cellTooLong() {
    return fmt::format("a cell is longer than the limit of {} MB", limits::cellBytes >> 20);
}

} // namespace

ZipArchive::ZipArchive(const QString& path, std::string title, const Progress& progress)
    : title_(std::move(title)),
      progress_(progress),
      archive_(zip_open(QFile::encodeName(path), ZIP_RDONLY, nullptr), zip_discard) {
    if (!archive_) refuse(damaged);
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive_.get(), 0); ++i) {
        zip_stat_t entry;
        if (zip_stat_index(archive_.get(), i, 0, &entry) == 0) declared_ += static_cast<double>(entry.size);
    }
    if (declared_ > limits::workbookBytes) refuse(tooLarge());
}

bool ZipArchive::contains(const QString& part) const {
    return zip_name_locate(archive_.get(), part.toUtf8(), ZIP_FL_NOCASE) >= 0;
}

QByteArray ZipArchive::textFrom(const QString& part, const QByteArray& marker) {
    const std::unique_ptr<zip_file, int (*)(zip_file*)> file(
        zip_fopen(archive_.get(), part.toUtf8(), ZIP_FL_NOCASE), zip_fclose);
    QByteArray chunk(searchChunkBytes, Qt::Uninitialized);
    QByteArray text;
    for (std::int64_t total = 0; file && text.size() < mostBytesAfterMarker;) {
        const zip_int64_t size = zip_fread(file.get(), chunk.data(), chunk.size());
        if (size <= 0) break;
        total += size;
        if (total > limits::workbookBytes) refuse(tooLarge());
        progress_.check();
        text.append(chunk.first(size));
        const qsizetype at = text.indexOf(marker);
        // Until it is found, only what may be its start is kept.
        text = at >= 0 ? text.mid(at) : text.right(marker.size() - 1);
    }
    return text;
}

void ZipArchive::refuse(const std::string& cause) const {
    throw InputError(title_, cause);
}

void ZipArchive::noteUnpacked(std::int64_t bytes) {
    unpacked_ += bytes;
    if (unpacked_ > limits::workbookBytes) refuse(tooLarge());
    progress_.report(std::min(1.0, static_cast<double>(unpacked_) / declared_));
}

XmlPart::XmlPart(ZipArchive& archive, const QString& name)
    : archive_(archive),
      name_(name),
      file_(zip_fopen(archive.archive_.get(), name.toUtf8(), ZIP_FL_NOCASE), zip_fclose) {
    if (!file_) archive_.refuse(fmt::format("{}: its part {} cannot be opened", damaged, name.toStdString()));
}

bool XmlPart::next() {
    std::size_t fed = 0;
    while (xml_.readNext() == QXmlStreamReader::Invalid &&
           xml_.error() == QXmlStreamReader::PrematureEndOfDocumentError) {
        QByteArray chunk(xmlChunkBytes, Qt::Uninitialized);
        const zip_int64_t size = zip_fread(file_.get(), chunk.data(), chunk.size());
        if (size <= 0) break;
        fed += size;
        if (fed > mostTokenBytes) archive_.refuse(cellTooLong());
        archive_.noteUnpacked(size);
        xml_.addData(chunk.first(size));
    }
    if (xml_.hasError() || xml_.isDTD())
        archive_.refuse(fmt::format("{}: its part {} is not sound XML", damaged, name_.toStdString()));
    if (xml_.isStartElement()) ++depth_;
    if (xml_.isEndElement()) --depth_;
    if (depth_ > deepestNesting) archive_.refuse(damaged);
    if (!xml_.isEndElement() || depth_ > 0) return true;

    // The checksum is tested only once the last byte has been read.
    std::array<char, 4096> rest{};
    if (zip_fread(file_.get(), rest.data(), rest.size()) < 0) archive_.refuse(damaged);
    return false;
}

QString XmlPart::attribute(QStringView name) const {
    for (const QXmlStreamAttribute& attribute : xml_.attributes())
        if (attribute.name() == name) return attribute.value().toString();
    return {};
}

void XmlPart::appendText(std::string& text) {
    const std::size_t before = text.size();
    while (next() && !xml_.isEndElement()) {
        if (xml_.isCharacters()) text += xml_.text().toUtf8().toStdString();
        if (text.size() - before > limits::cellBytes) archive_.refuse(cellTooLong());
    }
}

} // namespace banditlab
