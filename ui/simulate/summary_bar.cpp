#include "ui/simulate/summary_bar.h"

#include <QHBoxLayout>
#include <QToolButton>

#include "core/base/number_text.h"
#include "core/report/glossary.h"
#include "core/report/run_summary.h"
#include "core/view/sentences.h"
#include "core/view/value_text.h"
#include "ui/theme/fonts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/line_label.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr double largeFontScale = 1.4;
// The bar must be wider than this, in heights of a line of text, to show each total.
constexpr int widthForConversions = 48;
constexpr int widthForRegret = 40;
// A total has room for "0,000,000".
constexpr double shortenedFrom = 1e7;
constexpr double wholeFrom = 1e4;

QString totalText(double value, int decimals) {
    return qt(value < shortenedFrom ? grouped(value, decimals) : valueText(value, Unit::Count, true));
}

} // namespace

SummaryBar::SummaryBar() {
    (new QHBoxLayout(this))->setContentsMargins(4, 0, 6, 0);
    const int width = QFontMetrics(boldFont(font(), largeFontScale)).horizontalAdvance("0,000,000") + 24;
    headline_ = addPair("headline", Qt::AlignLeft, 0, {});
    conversions_ = addPair("conversions", Qt::AlignRight, width, tr(glossary::totalConversions));
    regret_ = addPair("regret", Qt::AlignRight, width, tr(glossary::regret));

    regret_.small->setText(tr("given up (regret)"));
    QToolButton* help = helpButton(tr("What these figures mean"));
    help->setToolTip(
        QString("<p><b>Chance to be best.</b> %1</p><p><b>Conversions.</b> %2</p><p><b>Given up.</b> %3</p>")
            .arg(glossary::probBest, glossary::totalConversions, glossary::regret));
    layout()->addWidget(help);
}

SummaryBar::Pair SummaryBar::addPair(const QString& name, Qt::Alignment alignment, int width,
                                     const QString& tip) {
    const Pair pair{.box = new QWidget,
                    .large = new LineLabel(QPalette::Text, alignment),
                    .small = new LineLabel(QPalette::PlaceholderText, alignment)};
    pair.large->setObjectName(name);
    pair.large->setFont(boldFont(font(), largeFontScale));
    auto* column = new QVBoxLayout(pair.box);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(pair.large);
    column->addWidget(pair.small);
    pair.box->setToolTip(literalTip(tip));
    if (width > 0) pair.box->setFixedWidth(width);
    layout()->addWidget(pair.box);
    return pair;
}

// Where there is little room, the headline comes first.
void SummaryBar::resizeEvent(QResizeEvent* /*event*/) {
    const int lines = width() / fontMetrics().height();
    conversions_.box->setVisible(lines > widthForConversions);
    regret_.box->setVisible(lines > widthForRegret);
}

void SummaryBar::present(const Snapshot& snapshot, const ChartOptions& options) {
    const Sample& now = snapshot.run->now;
    Headline headline = runHeadline(*snapshot.run, options.rollingWindow);
    if (snapshot.rival)
        headline.detail =
            rivalSentence(*snapshot.run, *snapshot.rival, options.rivalName, options.hideTrueRates);
    headline_.large->setText(qt(headline.title));
    headline_.small->setText(qt(headline.detail));

    double reported = 0;
    for (const VariantReading& variant : snapshot.run->readings) reported += variant.seen.conversions;
    conversions_.small->setText(reported < static_cast<double>(now.conversions) ? tr("true conversions")
                                                                                : tr("conversions"));
    conversions_.large->setText(totalText(static_cast<double>(now.conversions), 0));
    const int regretDecimals = now.regret < wholeFrom ? 1 : 0;
    regret_.large->setText(options.hideTrueRates ? "?" : totalText(now.regret, regretDecimals));
}

} // namespace banditlab
