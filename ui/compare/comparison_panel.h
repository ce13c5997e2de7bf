#pragma once

#include <QFrame>

#include "ui/document/project_editor.h"

class QComboBox;
class QMenu;
class QToolButton;
class QVBoxLayout;

namespace banditlab {

class NumberField;

/// What is compared: the experiment, the scenarios, and how many runs of each.
class ComparisonPanel : public QFrame {
    Q_OBJECT

public:
    explicit ComparisonPanel(ProjectEditor& editor);

private:
    void fillAddMenu(QMenu* menu);
    void refresh();
    void listContenders();

    ProjectEditor& editor_;
    QComboBox* base_;
    NumberField* users_;
    NumberField* runs_;
    QVBoxLayout* contenders_;
    QToolButton* add_;
    std::vector<std::string> listed_;
};

} // namespace banditlab
