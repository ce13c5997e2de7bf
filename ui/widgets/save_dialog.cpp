#include "ui/widgets/save_dialog.h"

#include <QFileDialog>
#include <QSettings>

namespace banditlab {

QString askWhereToSave(QWidget* parent, const QString& caption, const QList<FileKind>& kinds,
                       const QString& folder, const QString& name) {
    QStringList filters;
    for (const auto& [kind, suffix] : kinds) filters << QString("%1 (*.%2)").arg(kind, suffix);
    QFileDialog dialog(parent, caption, folder, filters.join(";;"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(kinds.front().suffix);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
        dialog.setDefaultSuffix(kinds.value(filters.indexOf(filter)).suffix);
    });
    dialog.selectFile(name);
    while (dialog.exec() == QDialog::Accepted) {
        QString path = dialog.selectedFiles().value(0);
        if (std::ranges::count(kinds, QFileInfo(path).suffix().toLower(), &FileKind::suffix) > 0) return path;
        // Qt takes the ".v1" of "lesson.v1" for an ending. The dialog has not asked about overwriting this
        // name.
        path += '.' + dialog.defaultSuffix();
        if (!QFileInfo::exists(path)) return path;
        dialog.selectFile(path);
    }
    return {};
}

QString exportFolder() {
    return QSettings().value("export/folder", QDir::currentPath()).toString();
}

void noteExported(const QString& path) {
    QSettings().setValue("export/folder", QFileInfo(path).absolutePath());
}

} // namespace banditlab
