#pragma once

#include <QWidget>

namespace banditlab {

/// One line of literal text that may change every frame. It never asks the layout for more room: text that
/// does not fit is shortened, and shown whole in a tooltip.
class LineLabel : public QWidget {
    Q_OBJECT

public:
    explicit LineLabel(QPalette::ColorRole colour = QPalette::Text, Qt::Alignment alignment = Qt::AlignLeft);

    const QString& text() const { return text_; }
    void setText(const QString& text);
    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QString text_;
    QPalette::ColorRole colour_;
    Qt::Alignment alignment_;
};

} // namespace banditlab
