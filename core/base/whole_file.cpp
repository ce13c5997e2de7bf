#include "core/base/whole_file.h"

#include <cstring>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <QDateTime>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>
#include <QStringEncoder>

#include "core/base/input_error.h"
#include "core/base/limits.h"

namespace banditlab {
namespace {

constexpr qint64 pieceBytes = 1 << 20;
constexpr qint64 longestByteOrderMark = 4;

std::string tooLarge() {
    return fmt::format("it is larger than the limit of {} MB", limits::projectBytes >> 20);
}

/// The cause of a failure, or 0. Some file systems cannot sync, and there is then nothing more to be done.
int syncError(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

/// A file's new name is in its folder, and is lost with a crash unless that is synced too.
int folderSyncError(const QString& path) {
    const int folder = open(QFile::encodeName(QFileInfo(path).canonicalPath()), O_RDONLY | O_DIRECTORY);
    if (folder < 0) return 0; // it may be written to, and not read
    const int error = syncError(folder);
    close(folder);
    return error;
}

} // namespace

QString fileStamp(const QString& path) {
    const QFileInfo file(path);
    return file.exists() ? QString("%1 %2").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch())
                         : QString();
}

std::string readTextFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw InputError("", "cannot open it: " + file.errorString().toStdString());
    QStringDecoder decode(
        QStringDecoder::encodingForData(file.peek(longestByteOrderMark)).value_or(QStringDecoder::Utf8));
    QStringEncoder encode(QStringEncoder::Utf8); // it carries a character that two pieces share
    std::string text;
    qint64 size = 0;
    // A piece at a time, since a whole file as a QString would take several times its size.
    for (QByteArray piece = file.read(pieceBytes); !piece.isEmpty(); piece = file.read(pieceBytes)) {
        size += piece.size(); // a pipe has no size to ask for
        if (std::max(file.size(), size) > limits::projectBytes) throw InputError("", tooLarge());
        text += QByteArray(encode(QString(decode(piece)))).toStdString();
    }
    if (file.error() != QFile::NoError)
        throw InputError("", "cannot read it: " + file.errorString().toStdString());
    if (size == 0) throw InputError("", "the file is empty");
    if (decode.hasError())
        throw InputError("", "this is not UTF-8 text; if it is a scenario, save it again as UTF-8");
    return text;
}

void writeFile(const QString& path, std::string_view bytes) {
    const auto failure = [&](const std::string& cause) {
        return WriteError(fmt::format("{} was not saved: {}", path.toStdString(), cause));
    };
    if (std::ssize(bytes) > limits::projectBytes) throw failure(tooLarge());
    QSaveFile file(path);
    // Qt 6.4 gives no reason for a short write, and commits a file whose last buffer could not be flushed.
    // So nothing is buffered, and a short write is followed by another, which fails and says why.
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw failure(file.errorString().toStdString());
    while (!bytes.empty()) {
        const qint64 written = file.write(bytes.data(), std::ssize(bytes));
        if (written < 0) throw failure(file.errorString().toStdString());
        bytes.remove_prefix(written);
    }
    // Committing syncs too, but says nothing if that fails.
    if (const int error = syncError(file.handle())) throw failure(std::strerror(error));
    if (!file.commit()) throw failure(file.errorString().toStdString());
    if (const int error = folderSyncError(path))
        throw WriteError(fmt::format("{} was written, but may not be on the disk: {}", path.toStdString(),
                                     std::strerror(error)));
}

} // namespace banditlab
