#include "ui/widgets/headline_view.h"

#include <QLabel>
#include <QVBoxLayout>

#include "ui/theme/fonts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {

HeadlineView::HeadlineView() : title_(textLabel()), detail_(textLabel()) {
    title_->setObjectName("verdict");
    title_->setFont(boldFont(font(), 1.4));
    detail_->setForegroundRole(QPalette::PlaceholderText);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 0, 4, 0);
    column->setSpacing(2);
    column->addWidget(title_);
    column->addWidget(detail_);
}

void HeadlineView::present(const Headline& headline) {
    present(qt(headline.title), qt(headline.detail));
}

void HeadlineView::present(const QString& title, const QString& detail) {
    title_->setText(title);
    detail_->setText(detail);
}

QString HeadlineView::title() const {
    return title_->text();
}

} // namespace banditlab
