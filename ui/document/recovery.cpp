#include "ui/document/recovery.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "core/base/whole_file.h"
#include "core/formats/project_file.h"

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

void RecoveryFile::write(const SavedProject& work, const QString& origin, const QString& stamp) {
    folder().mkpath(".");
    if (!lock_.isLocked()) lock_.tryLock();
    if (origin != this->origin()) writeFile(stem_ + ".origin", origin.toStdString());
    if (stamp != this->stamp()) writeFile(stem_ + ".stamp", stamp.toStdString());
    saveProject(work, stem_ + ".banditlab");
}

SavedProject RecoveryFile::read() const {
    return openProject(stem_ + ".banditlab");
}

QString RecoveryFile::noteIn(const char* ending) const {
    QFile file(stem_ + ending);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QDateTime RecoveryFile::written() const {
    return QFileInfo(stem_ + ".banditlab").lastModified();
}

void RecoveryFile::discard() {
    for (const char* ending : {".banditlab", ".origin", ".stamp"}) QFile::remove(stem_ + ending);
    lock_.unlock();
}

} // namespace banditlab
