#include "ui/learn/card_button.h"

#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QVBoxLayout>

#include "ui/theme/fonts.h"
#include "ui/widgets/controls.h"

namespace banditlab {

CardButton::CardButton(const QString& text, const QString& detail) {
    setAccessibleName(text);
    setAccessibleDescription(detail);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    QLabel* title = noteLabel(text);
    title->setForegroundRole(QPalette::Text);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 9, 12, 9);
    column->setSpacing(3);
    column->addWidget(title);
    if (detail.isEmpty()) return;
    title->setFont(boldFont(font(), 1.1));
    column->addWidget(noteLabel(detail));
    column->addStretch();
}

void CardButton::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool marked = isChecked() || hasFocus();
    painter.setPen(QPen(marked || underMouse() ? palette().highlight() : palette().dark(), marked ? 2 : 1));
    painter.setBrush(isChecked() || isDown() ? palette().alternateBase() : palette().base());
    const double inset = marked ? 1 : 0.5;
    painter.drawRoundedRect(QRectF(rect()).adjusted(inset, inset, -inset, -inset), 6, 6);
}

void CardButton::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

} // namespace banditlab
