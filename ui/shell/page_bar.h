#pragma once

#include <QFrame>

#include "ui/document/project_editor.h"

class QMenu;

namespace banditlab {

/// The strip under the menus: a tab for each page, that page's own controls, Import and Export.
class PageBar : public QFrame {
    Q_OBJECT

public:
    PageBar(ProjectEditor& editor, QWidget* transport, QMenu* exports);

    /// Actions that switch pages, for a menu.
    const QList<QAction*>& pageActions() const { return pageActions_; }

signals:
    void importRequested();

private:
    QList<QAction*> pageActions_;
};

} // namespace banditlab
