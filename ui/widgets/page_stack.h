#pragma once

#include <QStackedWidget>

namespace banditlab {

/// A stack that needs only the room of the page on top, and not that of the largest.
class PageStack : public QStackedWidget {
public:
    PageStack() {
        connect(this, &QStackedWidget::currentChanged, this, [this] { updateGeometry(); });
    }

    QSize minimumSizeHint() const override {
        return count() > 0 ? currentWidget()->minimumSizeHint() : QSize();
    }
    QSize sizeHint() const override { return minimumSizeHint(); }
    bool hasHeightForWidth() const override { return false; }
};

} // namespace banditlab
