#include "ui/document/recovery.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "core/project/project_file.h"
#include "core/project/whole_file.h"

namespace banditlab {
namespace {

QDir folder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

} // namespace

RecoveryFile::RecoveryFile() : RecoveryFile(QUuid::createUuid().toString(QUuid::WithoutBraces)) {}

RecoveryFile::RecoveryFile(const QString& name) : stem_(folder().filePath(name)), lock_(stem_ + ".lock") {
    lock_.setStaleLockTime(0); // stale only once its process is gone, however old
}

std::unique_ptr<RecoveryFile> RecoveryFile::findOrphan() {
    for (const QFileInfo& file : folder().entryInfoList({"*.banditlab"}, QDir::Files, QDir::Time)) {
        std::unique_ptr<RecoveryFile> orphan(new RecoveryFile(file.completeBaseName()));
        if (orphan->lock_.tryLock()) return orphan;
    }
    return nullptr;
}

void RecoveryFile::write(const SavedProject& work, const QString& origin) {
    folder().mkpath(".");
    if (!lock_.isLocked()) lock_.tryLock();
    if (origin != this->origin()) writeFile(stem_ + ".origin", origin.toStdString());
    saveProject(work, stem_ + ".banditlab");
}

SavedProject RecoveryFile::read() const {
    return openProject(stem_ + ".banditlab");
}

QString RecoveryFile::origin() const {
    QFile file(stem_ + ".origin");
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QDateTime RecoveryFile::written() const {
    return QFileInfo(stem_ + ".banditlab").lastModified();
}

void RecoveryFile::discard() {
    QFile::remove(stem_ + ".banditlab");
    QFile::remove(stem_ + ".origin");
    lock_.unlock();
}

} // namespace banditlab
