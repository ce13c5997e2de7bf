#pragma once

#include <QFrame>

#include "ui/document/project_editor.h"
#include "ui/editors/change_form.h"

class QTableView;

namespace banditlab {

class CountsModel;

/// The counts to analyse, and the choices that the verdict depends on.
class CountsPanel : public QFrame {
    Q_OBJECT

public:
    explicit CountsPanel(ProjectEditor& editor);

    /// Pastes plain numbers at the grid's cursor. Returns false if the text is anything else.
    bool pasteNumbers(const QString& text);

signals:
    void importRequested();
    void pasteRequested();

private:
    void setUpGrid();
    QLayout* makeButtons();
    QLayout* makeOptions();
    void removeSelected();
    void refresh();

    ProjectEditor& editor_;
    CountsModel* model_;
    QTableView* grid_;
    QLabel* source_;
    QComboBox* control_;
    QComboBox* split_;
    NumberField* threshold_;
    QCheckBox* lower_;
    ChangeForm* prior_;
};

} // namespace banditlab
