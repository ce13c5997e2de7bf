#include "ui/widgets/section.h"

#include <QPainter>

#include "ui/theme/fonts.h"

namespace banditlab {

Section::Section(const QString& title, QWidget* body) {
    setText(title);
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    body->hide();
    connect(this, &QAbstractButton::toggled, body, &QWidget::setVisible);
}

void Section::setSummary(const QString& summary) {
    summary_ = summary;
    setAccessibleDescription(summary);
    update();
}

QSize Section::sizeHint() const {
    return {fontMetrics().horizontalAdvance(text()), 2 * fontMetrics().height() + 4};
}

void Section::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(palette().color(QPalette::Mid));
    painter.drawLine(0, 0, width(), 0);
    constexpr int arrowWidth = 16;
    const QIcon arrow(isChecked() ? ":/icons/down.svg" : ":/icons/right.svg");
    arrow.paint(&painter, QRect(-4, 0, arrowWidth, height()));

    QRect room = rect().adjusted(arrowWidth, 0, 0, 0);
    painter.setFont(boldFont(font()));
    painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Text));
    painter.drawText(room, Qt::AlignVCenter, text());
    room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(text()) + 10);
    painter.setFont(font());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight,
                     fontMetrics().elidedText(summary_, Qt::ElideRight, room.width()));
}

} // namespace banditlab
