#include "ui/charts/chart_card.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QPainter>
#include <QToolButton>
#include <QToolTip>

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
        setFocusPolicy(Qt::NoFocus);
    }

    void setCaption(const QString& caption) {
        if (std::exchange(caption_, caption) != caption) update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const QString shown = fontMetrics().elidedText(text(), Qt::ElideRight, width() - (menu() ? 18 : 0));
        painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Text));
        painter.drawText(rect(), Qt::AlignVCenter, shown);
        if (menu() != nullptr)
            QIcon(":/icons/down.svg")
                .paint(&painter, QRect(fontMetrics().horizontalAdvance(shown) + 2, 0, 16, height()));
        const QRect rest = rect().adjusted(fontMetrics().horizontalAdvance(shown) + 26, 0, -4, 0);
        painter.setFont(parentWidget()->font());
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
      help_(iconButton("help", tr("What this chart shows"))),
      export_(iconButton("export", tr("Export this chart"))),
      enlarge_(iconButton("enlarge", tr("Enlarge"))) {
    setRole(this, "card");
    connect(resetZoom_, &QToolButton::clicked, view_, [this] { emit view_->zoomed(std::nullopt); });
    connect(help_, &QToolButton::clicked, this, [this] {
        QToolTip::showText(help_->mapToGlobal(help_->rect().center()), help_->toolTip(), help_);
    });
    connect(enlarge_, &QToolButton::clicked, this, &ChartCard::enlargeClicked);

    QAction* save =
        view_->addAction(tr("Export…"), this, [this] { emit exportRequested(view_->plot().chart); });
    view_
        ->addAction(tr("Copy picture"), QKeySequence::Copy, this,
                    [this] { emit copyRequested(view_->plot().chart); })
        ->setShortcutContext(Qt::WidgetShortcut);
    view_->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(export_, &QToolButton::clicked, save, &QAction::trigger);

    header_->setContentsMargins(6, 0, 0, 0);
    header_->setSpacing(0);
    header_->addWidget(title_, 1);
    for (QToolButton* button : {resetZoom_, help_, export_, enlarge_}) {
        button->setFixedHeight(title_->height());
        header_->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(7, 6, 7, 5);
    column->setSpacing(0);
    column->addLayout(header_);
    column->addWidget(view_, 1);
    resetZoom_->hide();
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
    header_->insertWidget(1, button);
    return button;
}

void ChartCard::setChart(Chart chart, bool zoomed) {
    if (chart.help != view_->plot().chart.help)
        help_->setToolTip(
            literalTip(qt(std::string(chart.help)) +
                       (chart.overTime || chart.x.unit == Unit::Rate
                            ? "\n\n" + tr("Scroll to zoom, drag to pan, and double-click to reset.")
                            : "")));
    title_->setText(qt(chart.title));
    title_->setCaption(qt(chart.caption));
    resetZoom_->setVisible(zoomed);
    view_->setChart(std::move(chart));
}

void ChartCard::setEnlarged(bool enlarged) {
    enlarge_->setIcon(QIcon(enlarged ? ":/icons/shrink.svg" : ":/icons/enlarge.svg"));
    enlarge_->setToolTip(enlarged ? tr("Show all the charts") : tr("Enlarge"));
}

} // namespace banditlab
