#pragma once

#include <QAbstractButton>

namespace banditlab {

/// A heading that folds its body away, and says in a word what is set there.
class Section : public QAbstractButton {
    Q_OBJECT

public:
    /// The body starts hidden. The caller lays it out below.
    Section(const QString& title, QWidget* body);

    void setSummary(const QString& summary);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString summary_;
};

} // namespace banditlab
