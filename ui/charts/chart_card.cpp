#include "ui/charts/chart_card.h"

#include <QCoreApplication>
#include <QHBoxLayout>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

#include "core/view/chart_data.h"
#include "core/view/value_text.h"
#include "ui/theme/fonts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/line_label.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/table_view.h"

namespace banditlab {
namespace {

QMenu* attachMenu(QToolButton* button) {
    button->setMenu(new QMenu(button));
    button->setPopupMode(QToolButton::InstantPopup);
    return button->menu();
}

QString helpTip(const Chart& chart) {
    QString tip = qt(chart.help);
    const bool zoomable = chart.overTime || chart.x.showsMetric();
    if (zoomable) tip += "\n\n" + ChartCard::tr("Scroll to zoom, drag to pan, and double-click to reset.");
    return literalTip(tip);
}

} // namespace

/// Takes whatever width is left, and shortens its text to fit.
class ChartCard::Title : public QToolButton {
public:
    Title() {
        setFont(boldFont(font(), 1.05));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(fontMetrics().height() + 6);
        setFocusPolicy(Qt::NoFocus);
    }

    void setCaption(const QString& caption) {
        if (std::exchange(caption_, caption) != caption) update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        constexpr int arrowGap = 2;
        constexpr int arrowWidth = 16;
        constexpr int captionGap = 8;
        constexpr int arrowRoom = arrowGap + arrowWidth;
        QPainter painter(this);
        const QString shown =
            fontMetrics().elidedText(text(), Qt::ElideRight, width() - (menu() ? arrowRoom : 0));
        const int titleEnd = fontMetrics().horizontalAdvance(shown);
        painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Text));
        painter.drawText(rect(), Qt::AlignVCenter, shown);
        if (menu() != nullptr)
            QIcon(":/icons/down.svg").paint(&painter, QRect(titleEnd + arrowGap, 0, arrowWidth, height()));
        const QRect rest = rect().adjusted(titleEnd + arrowRoom + captionGap, 0, -4, 0);
        QFont plain = scaledFont(font(), 0.92);
        plain.setBold(false);
        painter.setFont(plain);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rest, Qt::AlignVCenter | Qt::AlignRight,
                         painter.fontMetrics().elidedText(caption_, Qt::ElideRight, rest.width()));
    }

private:
    QString caption_;
};

ChartCard::ChartCard()
    : view_(new ChartView),
      header_(new QHBoxLayout),
      title_(new Title),
      resetZoom_(linkButton(tr("Reset zoom"))),
      help_(helpButton(tr("What this chart shows"))),
      asTable_(iconButton("table", tr("Show as a table"))),
      export_(iconButton("export", tr("Export this chart"))),
      enlarge_(iconButton("enlarge", tr("Enlarge"))) {
    setRole(this, "card");
    connect(resetZoom_, &QToolButton::clicked, view_, [this] { emit view_->zoomed(std::nullopt); });
    connect(asTable_, &QToolButton::toggled, this, &ChartCard::showTable);
    connect(enlarge_, &QToolButton::clicked, this, &ChartCard::enlargeClicked);

    QAction* save = view_->addAction(tr("Export…"), this, [this] { request(ChartRequest::Export); });
    view_->addAction(tr("Copy picture"), QKeySequence::Copy, this, [this] { request(ChartRequest::Copy); })
        ->setShortcutContext(Qt::WidgetShortcut);
    view_->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(export_, &QToolButton::clicked, save, &QAction::trigger);

    header_->setContentsMargins(6, 0, 0, 0);
    header_->setSpacing(0);
    header_->addWidget(title_, 1);
    for (QToolButton* button : {resetZoom_, help_, asTable_, export_, enlarge_}) {
        button->setFixedHeight(title_->height());
        header_->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(7, 6, 7, 5);
    column->setSpacing(0);
    column->addLayout(header_);
    column->addWidget(view_, 1);
    resetZoom_->hide();
    asTable_->setCheckable(true);
}

void ChartCard::request(ChartRequest::Action action) {
    ChartRequest event(action, view_->plot().chart);
    QCoreApplication::sendEvent(window(), &event);
}

QMenu* ChartCard::addTitleMenu() {
    title_->setAccessibleName(tr("Choose a chart"));
    title_->setFocusPolicy(Qt::TabFocus);
    title_->setCursor(Qt::PointingHandCursor);
    return attachMenu(title_);
}

QToolButton* ChartCard::addMenuButton(const QString& caption) {
    QToolButton* button = linkButton(caption);
    attachMenu(button);
    button->setFixedHeight(title_->height());
    header_->insertWidget(header_->indexOf(title_) + 1, button);
    return button;
}

void ChartCard::setChart(Chart chart, bool zoomed) {
    if (chart.help != view_->plot().chart.help) help_->setToolTip(helpTip(chart));
    title_->setText(qt(chart.title));
    title_->setCaption(qt(chart.caption));
    resetZoom_->setVisible(zoomed);
    view_->setChart(std::move(chart));
    if (asTable_->isChecked()) showTable(true);
}

void ChartCard::showAsChart() {
    asTable_->setChecked(false);
}

void ChartCard::showTable(bool show) {
    if (table_ == nullptr) {
        table_ = new TableView(TableView::Height::Free);
        table_->setAccessibleName(tr("The chart as a table"));
        summary_ = new LineLabel(QPalette::PlaceholderText);
        layout()->addWidget(summary_);
        layout()->addWidget(table_);
    }
    view_->setVisible(!show);
    summary_->setVisible(show);
    table_->setVisible(show);
    summary_->setText(view_->accessibleDescription());
    table_->setTable(chartTable(view_->plot().chart));
}

void ChartCard::setEnlarged(bool enlarged) {
    enlarge_->setIcon(QIcon(enlarged ? ":/icons/shrink.svg" : ":/icons/enlarge.svg"));
    enlarge_->setToolTip(enlarged ? tr("Show all the charts") : tr("Enlarge"));
}

} // namespace banditlab
