#pragma once

#include <QList>
#include <QString>

class QWidget;

namespace banditlab {

struct FileKind {
    QString name;
    QString suffix;
};

/// The path ends in one of the kinds' suffixes, and the user has agreed to replace any file there. Empty if
/// they cancel.
QString askWhereToSave(QWidget* parent, const QString& caption, const QList<FileKind>& kinds,
                       const QString& folder, const QString& name);

/// Where the last export went.
QString exportFolder();
void noteExported(const QString& path);

} // namespace banditlab
