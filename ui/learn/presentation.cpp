#include "ui/learn/presentation.h"

#include <QApplication>
#include <QScreen>
#include <QVBoxLayout>

#include "ui/learn/learn_page.h"
#include "ui/theme/fonts.h"

namespace banditlab {

Presentation::Presentation(LearnPage& origin) : origin_(origin), usualFont_(QApplication::font()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Banditlab presentation"));
    // As large as leaves room for a lesson, its controls and its charts side by side.
    constexpr double linesAcross = 76; // both in heights of a line of text
    constexpr double linesDown = 42;
    const QRect screen = origin.screen()->geometry();
    const double lineHeight = std::min(screen.width() / linesAcross, screen.height() / linesDown);
    QApplication::setFont(
        scaledFont(usualFont_, std::max(1.0, lineHeight / QFontMetricsF(usualFont_).height())));

    page_ = new LearnPage(origin.pageFactory());
    auto* column = new QVBoxLayout(this);
    column->addWidget(page_);
    connect(page_, &LearnPage::presentRequested, this, &QWidget::close);
    connect(page_, &LearnPage::exampleChosen, this, [this](const QString& file) {
        close();
        emit origin_.exampleChosen(file);
    });
    addAction(tr("Next step"), Qt::Key_Right, page_, &LearnPage::next);
    addAction(tr("Previous step"), Qt::Key_Left, page_, &LearnPage::back);
    addAction(tr("End"), this, &QWidget::close)->setShortcuts({Qt::Key_Escape, Qt::Key_F11});
    setGeometry(screen);
    showFullScreen();
    page_->follow(origin);
    origin.window()->hide();
}

void Presentation::closeEvent(QCloseEvent* /*event*/) {
    QApplication::setFont(usualFont_);
    origin_.window()->show();
    origin_.follow(*page_);
}

} // namespace banditlab
