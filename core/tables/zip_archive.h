#pragma once

#include <memory>
#include <string>

#include <QXmlStreamReader>

#include "core/base/progress.h"

struct zip;
struct zip_file;

namespace banditlab {

/// A workbook's zip file. Every failure is an InputError that names it.
class ZipArchive {
public:
    ZipArchive(const QString& path, std::string title, const Progress& progress);

    bool contains(const QString& part) const;
    /// The part from the first `marker` on, up to a few megabytes. This unpacks it, but is far quicker than
    /// parsing it.
    QByteArray textFrom(const QString& part, const QByteArray& marker);
    [[noreturn]] void refuse(const std::string& cause) const;

private:
    friend class XmlPart;

    /// Counts unpacked bytes, since a zip file's own word on its sizes may be false.
    void noteUnpacked(std::int64_t bytes);

    std::string title_;
    const Progress& progress_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    double declared_ = 0;
    std::int64_t unpacked_ = 0;
};

/// One XML file of the archive, unpacked as it is read.
class XmlPart {
public:
    XmlPart(ZipArchive& archive, const QString& name);

    /// Moves to the next token. Returns false at the end of the file.
    bool next();
    bool opens(QStringView element) const { return xml_.isStartElement() && xml_.name() == element; }
    bool closes(QStringView element) const { return xml_.isEndElement() && xml_.name() == element; }
    /// Of the element just opened, in any namespace.
    QString attribute(QStringView name) const;
    /// Reads to the end of the element just opened, and appends its text as UTF-8.
    void appendText(std::string& text);

private:
    ZipArchive& archive_;
    QString name_;
    std::unique_ptr<zip_file, int (*)(zip_file*)> file_;
    QXmlStreamReader xml_;
    int depth_ = 0;
};

} // namespace banditlab
