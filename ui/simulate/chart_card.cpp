#include "ui/simulate/chart_card.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QPainter>
#include <QToolButton>
#include <QToolTip>

#include "core/base/number_text.h"
#include "ui/widgets/look.h"

namespace banditlab {
namespace {

QToolButton* linkButton(const QString& caption) {
    auto* button = new QToolButton;
    setRole(button, "quiet");
    button->setText(caption);
    button->setStyleSheet("color: palette(highlight)");
    return button;
}

QMenu* attachMenu(QToolButton* button) {
    button->setMenu(new QMenu(button));
    button->setPopupMode(QToolButton::InstantPopup);
    return button->menu();
}

} // namespace

/// Takes whatever width is left, and shortens its text to fit.
class ChartCard::Title : public QToolButton {
public:
    Title() {
        setFont(boldFont(font(), 1.05));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(fontMetrics().height() + 6);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const QString shown = fontMetrics().elidedText(text(), Qt::ElideRight, width() - 18);
        painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Text));
        painter.drawText(rect(), Qt::AlignVCenter, shown);
        QIcon(":/icons/down.svg")
            .paint(&painter, QRect(fontMetrics().horizontalAdvance(shown) + 2, 0, 16, height()));
    }
};

ChartCard::ChartCard(RunChart kind)
    : kind_(kind),
      view_(new ChartView),
      title_(new Title),
      window_(linkButton(tr("Change"))),
      resetZoom_(linkButton(tr("Reset zoom"))),
      help_(iconButton("help", tr("What this chart shows"))),
      enlarge_(iconButton("enlarge", tr("Enlarge"))) {
    setRole(this, "card");
    title_->setAccessibleName(tr("Choose a chart"));
    QMenu* kinds = attachMenu(title_);
    for (const RunChartInfo& info : runCharts) {
        kinds->addAction(tr(info.name), this, [this, &info] {
            setKind(info.kind);
            emit kindChanged();
        });
    }
    window_->setAccessibleName(tr("Rolling window"));
    window_->setToolTip(tr("How many users count as recent"));
    QMenu* windows = attachMenu(window_);
    for (const UserCount users : {50, 100, 200, 500, 1'000, 2'000, 5'000, 10'000, 50'000, 100'000, 1'000'000})
        windows->addAction(qt(counted(static_cast<double>(users), "user")), this,
                           [this, users] { emit rollingWindowChosen(users); });
    connect(resetZoom_, &QToolButton::clicked, view_, [this] { emit view_->zoomed(std::nullopt); });
    connect(help_, &QToolButton::clicked, this, [this] {
        QToolTip::showText(help_->mapToGlobal(help_->rect().center()), help_->toolTip(), help_);
    });
    connect(enlarge_, &QToolButton::clicked, this, &ChartCard::enlargeClicked);

    auto* header = new QHBoxLayout;
    header->setContentsMargins(6, 0, 0, 0);
    header->setSpacing(0);
    header->addWidget(title_, 1);
    for (QToolButton* button : {window_, resetZoom_, help_, enlarge_}) {
        button->setFixedHeight(title_->height());
        header->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(7, 6, 7, 5);
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(view_, 1);
    resetZoom_->hide();
    setKind(kind);
}

void ChartCard::setKind(RunChart kind) {
    kind_ = kind;
    window_->setVisible(kind == RunChart::Rolling);
    help_->setToolTip(literalTip(tr(std::ranges::find(runCharts, kind, &RunChartInfo::kind)->help) + "\n\n" +
                                 tr("Scroll to zoom, drag to pan, and double-click to reset.")));
}

void ChartCard::setChart(Chart chart, bool zoomed) {
    title_->setText(qt(chart.title));
    resetZoom_->setVisible(zoomed);
    view_->setChart(std::move(chart));
}

void ChartCard::setEnlarged(bool enlarged) {
    enlarge_->setIcon(QIcon(enlarged ? ":/icons/shrink.svg" : ":/icons/enlarge.svg"));
    enlarge_->setToolTip(enlarged ? tr("Show all four charts") : tr("Enlarge"));
}

} // namespace banditlab
