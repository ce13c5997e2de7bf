#include "ui/widgets/line_label.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include "ui/widgets/literal_text.h"

namespace banditlab {

LineLabel::LineLabel(QPalette::ColorRole colour, Qt::Alignment alignment)
    : colour_(colour), alignment_(alignment) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void LineLabel::setText(const QString& text) {
    if (text == text_) return;
    text_ = text;
    setAccessibleName(text);
    update();
}

QSize LineLabel::sizeHint() const {
    return {fontMetrics().averageCharWidth() * 4, fontMetrics().height() + 2};
}

bool LineLabel::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || fontMetrics().horizontalAdvance(text_) <= width())
        return QWidget::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), literalTip(text_), this);
    return true;
}

void LineLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(palette().color(colour_));
    painter.drawText(rect(), static_cast<int>(alignment_ | Qt::AlignVCenter),
                     fontMetrics().elidedText(text_, Qt::ElideRight, width()));
}

} // namespace banditlab
