#pragma once

#include <QWidget>

#include "ui/export/figure.h"

namespace banditlab {

/// A figure as it would be exported, scaled to fit.
class FigurePreview : public QWidget {
public:
    void present(Figure figure);
    QSize sizeHint() const override { return {720, 460}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Figure figure_;
};

} // namespace banditlab
