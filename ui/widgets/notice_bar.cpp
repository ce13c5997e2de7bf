#include "ui/widgets/notice_bar.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include "ui/widgets/controls.h"

namespace banditlab {

NoticeBar::NoticeBar() : label_(textLabel()), choices_(new QHBoxLayout) {
    label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton* close = iconButton("close", tr("Dismiss"));
    connect(close, &QToolButton::clicked, this, &QWidget::hide);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 5, 6, 5);
    row->addWidget(label_, 1);
    row->addLayout(choices_);
    row->addWidget(close);
    hide();
}

void NoticeBar::showError(const QString& text) {
    showHint(text);
    setRole(this, "error");
}

void NoticeBar::showOffer(const QString& text, const std::vector<Choice>& choices) {
    showNotice(text, choices);
    lasting_ = false;
}

void NoticeBar::showNotice(const QString& text, const std::vector<Choice>& choices) {
    discardWidgets(choices_);
    for (const Choice& choice : choices) {
        auto* button = new QPushButton(choice.caption);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, [this, act = choice.act] {
            hide();
            act();
        });
        choices_->addWidget(button);
    }
    label_->setText(text);
    lasting_ = true;
    setRole(this, "notice");
    show();
}

void NoticeBar::clearStale() {
    if (!lasting_) hide();
}

QString NoticeBar::text() const {
    return isHidden() ? QString() : label_->text();
}

} // namespace banditlab
