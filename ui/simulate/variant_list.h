#pragma once

#include <QWidget>

#include "ui/document/editor.h"

class QLabel;
class QVBoxLayout;

namespace banditlab {

/// The live variants, each with its true rate to drag or type.
class VariantList : public QWidget {
    Q_OBJECT

public:
    explicit VariantList(Editor& editor);

private:
    class Row;

    void refresh();

    Editor& editor_;
    QVBoxLayout* column_;
    QLabel* more_;
    std::vector<Row*> rows_;
};

} // namespace banditlab
