// This program's own fsync stands in for the system's, to play a disk that fails.
#include <cerrno>

#include <QTemporaryDir>

#include "core/base/whole_file.h"
#include "tests/support/checks.h"

namespace {

int syncsThatSucceed = 0;
int cause = 0;

} // namespace

extern "C" int fsync(int /*descriptor*/) {
    if (syncsThatSucceed-- > 0) return 0;
    errno = cause;
    return -1;
}

using namespace banditlab;

class SyncTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString path_ = folder_.filePath("work.banditlab");

    std::string write(std::string_view text, int goodSyncs, int error) {
        syncsThatSucceed = goodSyncs;
        cause = error;
        try {
            writeFile(path_, text);
        } catch (const WriteError& fault) {
            return fault.what();
        }
        return "saved";
    }

private slots:
    void aFailedSyncIsAFailedSave() {
        QCOMPARE(write("old", 2, EIO), "saved");
        CHECK_CONTAINS(write("new", 0, EIO), "was not saved");
        QCOMPARE(readTextFile(path_), "old");
        CHECK_CONTAINS(write("new", 1, EIO), "may not be on the disk");
    }

    void aFileSystemThatCannotSyncStillSaves() {
        QCOMPARE(write("text", 0, EINVAL), "saved");
        QCOMPARE(readTextFile(path_), "text");
    }
};

QTEST_APPLESS_MAIN(SyncTest)
#include "sync_test.moc"
