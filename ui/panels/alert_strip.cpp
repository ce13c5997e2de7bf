#include "ui/panels/alert_strip.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "core/report/run_summary.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/line_label.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {

AlertStrip::AlertStrip() : icon_(new QLabel), more_(new QToolButton) {
    auto* column = new QVBoxLayout;
    column->setSpacing(0);
    for (LineLabel*& line : lines_) {
        line = new LineLabel;
        column->addWidget(line);
        line->setFixedHeight(line->sizeHint().height() + 4);
    }
    const int lineHeight = lines_.front()->height();
    icon_->setPixmap(QIcon(":/icons/warning.svg").pixmap(16));
    icon_->setFixedHeight(lineHeight);
    setRole(more_, "link");
    more_->setCheckable(true);
    more_->setFixedHeight(lineHeight);

    connect(more_, &QToolButton::toggled, this, &AlertStrip::arrange);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 2, 6, 2);
    row->addWidget(icon_, 0, Qt::AlignTop);
    row->addLayout(column, 1);
    row->addWidget(more_, 0, Qt::AlignTop);
    hide();
}

void AlertStrip::present(const RunView& view) {
    texts_.clear();
    for (const Alert& alert : view.alerts)
        if (!alert.until && texts_.size() < std::ssize(lines_)) texts_ << qt(alertText(alert, view));
    setVisible(!view.alerts.empty());
    arrange();
}

void AlertStrip::arrange() {
    setRole(this, texts_.empty() ? "calm" : "alert");
    icon_->setVisible(!texts_.empty());
    for (qsizetype i = 0; i < std::ssize(lines_); ++i) {
        lines_[i]->setText(texts_.value(i, tr("No alerts now.")));
        lines_[i]->setVisible(i == 0 || (more_->isChecked() && i < texts_.size()));
    }
    more_->setVisible(texts_.size() > 1);
    more_->setText(more_->isChecked() ? tr("Fewer") : tr("%1 more").arg(texts_.size() - 1));
}

} // namespace banditlab
