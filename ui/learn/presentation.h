#pragma once

#include <QWidget>

namespace banditlab {

class LearnPage;

/// The Learn page on the whole screen, in large type. Controls take their sizes from the font that they are
/// made under, so it has a page of its own, and hands its place back when it closes.
class Presentation : public QWidget {
    Q_OBJECT

public:
    explicit Presentation(LearnPage& origin);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    LearnPage& origin_;
    LearnPage* page_ = nullptr;
    QFont usualFont_;
};

} // namespace banditlab
