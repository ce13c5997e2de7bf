#pragma once

#include <QAbstractButton>

namespace banditlab {

/// A large button whose literal text wraps. With a detail, the text is a title over it.
class CardButton : public QAbstractButton {
    Q_OBJECT

public:
    explicit CardButton(const QString& text, const QString& detail = {});

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace banditlab
