#pragma once

#include <memory>

#include <QDateTime>
#include <QLockFile>

#include "core/project/project.h"

namespace banditlab {

/// One window's copy of its unsaved work, apart from the user's own file. It is locked while the window
/// lives, so a copy with no live owner is what a crash has left.
class RecoveryFile {
public:
    /// A new one, in the user's data folder.
    RecoveryFile();
    /// The newest that a crash has left, if any. Other windows do not see it while it is held.
    static std::unique_ptr<RecoveryFile> findOrphan();

    /// `origin` is the project's own file, if it has one, and `stamp` that file's when it was last read or
    /// saved. Throws WriteError.
    void write(const SavedProject& work, const QString& origin, const QString& stamp);
    /// Throws InputError.
    SavedProject read() const;
    QString origin() const { return noteIn(".origin"); }
    QString stamp() const { return noteIn(".stamp"); }
    QDateTime written() const;
    void discard();

private:
    explicit RecoveryFile(const QString& name);
    QString noteIn(const char* ending) const;

    QString stem_; ///< the path, less the ending
    QLockFile lock_;
};

} // namespace banditlab
