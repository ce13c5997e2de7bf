#include "ui/shell/page_bar.h"

#include <QAction>
#include <QButtonGroup>
#include <QHBoxLayout>
#include <QPushButton>

#include "ui/widgets/controls.h"

namespace banditlab {

PageBar::PageBar(ProjectEditor& editor, QWidget* transport, QMenu* exports) {
    setRole(this, "bar");
    setFocusPolicy(Qt::ClickFocus); // so that a click here ends any typing
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 10, 8);
    row->setSpacing(4);

    const int buttonHeight = fontMetrics().height() + 14;
    auto* tabs = new QButtonGroup(this);
    for (const auto& [page, name] : {std::pair{Page::Simulate, tr("Simulate")},
                                     {Page::Compare, tr("Compare")},
                                     {Page::Analyse, tr("Analyse")},
                                     {Page::Plan, tr("Plan")},
                                     {Page::Learn, tr("Learn")},
                                     {Page::Live, tr("Live")}}) {
        auto* action = pageActions_.emplace_back(new QAction(name, this));
        action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(pageActions_.size())));
        connect(action, &QAction::triggered, &editor, [&editor, chosen = page] { editor.setPage(chosen); });
        auto* tab = new QPushButton(name);
        setRole(tab, "segment");
        tab->setCheckable(true);
        tab->setFocusPolicy(Qt::TabFocus);
        tab->setFixedSize(fontMetrics().horizontalAdvance(name) + 24, buttonHeight);
        connect(tab, &QPushButton::clicked, action, &QAction::trigger);
        tabs->addButton(tab, static_cast<int>(page));
        row->addWidget(tab);
    }
    row->addSpacing(12);
    row->addWidget(transport);
    row->addStretch();
    auto* import = new QPushButton(tr("Import…"));
    import->setFixedHeight(buttonHeight);
    connect(import, &QPushButton::clicked, this, &PageBar::importRequested);
    row->addWidget(import);
    auto* exporter = new QPushButton(tr("Export"));
    exporter->setFixedHeight(buttonHeight);
    exporter->setMenu(exports);
    row->addWidget(exporter);

    const auto follow = [&editor, tabs, transport] {
        tabs->button(static_cast<int>(editor.page()))->setChecked(true);
        transport->setVisible(editor.page() == Page::Simulate);
    };
    connect(&editor, &ProjectEditor::pageChanged, this, follow);
    follow();
}

} // namespace banditlab
