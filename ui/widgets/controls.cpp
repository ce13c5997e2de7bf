#include "ui/widgets/controls.h"

#include <memory>

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <QScrollArea>
#include <QStyle>
#include <QToolButton>
#include <QVBoxLayout>
#include <QWhatsThis>

#include "ui/theme/fonts.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

class WheelFilter : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::Wheel) return false;
        event->ignore(); // so that it goes on to the scroll area
        return true;
    }
};

} // namespace

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role").toByteArray() == role) return;
    widget->setProperty("role", role);
    if (widget->testAttribute(Qt::WA_WState_Polished)) widget->style()->polish(widget);
    widget->update();
}

QToolButton* iconButton(const QString& icon, const QString& name) {
    auto* button = new QToolButton;
    setRole(button, "quiet");
    button->setIcon(QIcon(":/icons/" + icon + ".svg"));
    button->setIconSize(QSize(1, 1) * button->fontMetrics().height());
    button->setAccessibleName(name);
    button->setToolTip(literalTip(name));
    return button;
}

QToolButton* linkButton(const QString& caption) {
    auto* button = new QToolButton;
    setRole(button, "link");
    button->setText(caption);
    return button;
}

QToolButton* helpButton(const QString& name) {
    QToolButton* button = iconButton("help", name);
    QObject::connect(button, &QToolButton::clicked, button, [button] {
        QWhatsThis::showText(button->mapToGlobal(button->rect().bottomLeft()), button->toolTip(), button);
    });
    return button;
}

QLabel* noteLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* textLabel() {
    QLabel* label = noteLabel();
    label->setForegroundRole(QPalette::Text);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1); // a long name must not widen the window
    return label;
}

QLabel* headingLabel(const QString& title) {
    auto* label = new QLabel(title);
    label->setFont(boldFont(label->font(), 1.08));
    return label;
}

QWidget* okAndCancel(QDialog* dialog) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    for (QAbstractButton* button : buttons->buttons()) button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

QVBoxLayout* sideColumn(QFrame* panel) {
    setRole(panel, "card");
    const int longCaption = panel->fontMetrics().horizontalAdvance("Count pending as failures");
    panel->setFixedWidth(longCaption * 12 / 7);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(12, 10, 12, 6);
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setBackgroundRole(QPalette::Base);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setWidgetResizable(true);
    scroll->setFocusPolicy(Qt::ClickFocus);
    scroll->setWidget(content);
    content->setBackgroundRole(QPalette::Base);
    auto* frame = new QVBoxLayout(panel);
    frame->setContentsMargins(2, 2, 2, 2);
    frame->addWidget(scroll);
    return column;
}

QComboBox* choiceBox(const QString& name, const QStringList& options) {
    auto* choice = new QComboBox;
    choice->setAccessibleName(name);
    choice->addItems(options);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    ignoreWheel(choice);
    return choice;
}

QIcon dotIcon(const QColor& colour) {
    QPixmap picture(48, 48);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(4, 4, 40, 40);
    return {picture};
}

QWidget* scrollingIfNeeded(QWidget* content) {
    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(content);
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidgetResizable(true);
    scroll->setWidget(holder);
    return scroll;
}

QWidget* inCard(const QList<QWidget*>& parts, const char* role) {
    auto* card = new QFrame;
    setRole(card, role);
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(9, 5, 9, 5);
    for (QWidget* part : parts) column->addWidget(part);
    return card;
}

void ignoreWheel(QWidget* control) {
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(new WheelFilter(control));
}

void discardWidgets(QLayout* layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

} // namespace banditlab
