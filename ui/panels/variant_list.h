#pragma once

#include <QWidget>

#include "ui/document/project_editor.h"

class QLabel;
class QVBoxLayout;

namespace banditlab {

/// The variants, each with its true rate to drag or type.
class VariantList : public QWidget {
    Q_OBJECT

public:
    enum class Scope {
        Live,             ///< at the user on screen
        StartOfComparison ///< at user 0 of the comparison's base
    };

    VariantList(ProjectEditor& editor, Scope scope);

private:
    class Row;

    void refresh();

    ProjectEditor& editor_;
    Scope scope_;
    QVBoxLayout* column_;
    QLabel* more_;
    std::vector<Row*> rows_;
};

} // namespace banditlab
