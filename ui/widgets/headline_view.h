#pragma once

#include <QWidget>

#include "core/view/sentences.h"

class QLabel;

namespace banditlab {

/// A result in plain words, large, over what backs it.
class HeadlineView : public QWidget {
    Q_OBJECT

public:
    HeadlineView();

    void present(const Headline& headline);
    void present(const QString& title, const QString& detail);
    QString title() const;

private:
    QLabel* title_;
    QLabel* detail_;
};

} // namespace banditlab
