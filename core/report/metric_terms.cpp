#include "core/report/metric_terms.h"

#include <QRegularExpression>

#include "core/report/glossary.h"

namespace banditlab {

std::string MetricTerms::reworded(const std::string& aboutRates) const {
    if (unit == Unit::Rate) return aboutRates;
    static const QRegularExpression rate(R"(\brate(?=s?\b))");
    return QString::fromStdString(aboutRates).replace(rate, QString::fromStdString(noun)).toStdString();
}

MetricTerms termsOf(const Metric& metric) {
    const bool highest = metric.goal == Goal::Highest;
    if (metric.kind == MetricKind::Rate)
        return {.unit = Unit::Rate,
                .noun = "rate",
                .quantity = metric.name + " rate",
                .sumTitle = "Conversions",
                .sumHelp = glossary::conversions,
                .lossHelp = glossary::expectedLoss,
                .evidence = highest ? "conversions" : "failures"};
    return {.unit = Unit::Amount,
            .noun = "mean",
            .quantity = "mean " + metric.name,
            .sumTitle = "Total",
            .sumHelp = glossary::total,
            .lossHelp = glossary::expectedLossOfAmount,
            .evidence = highest ? "visitors with an amount" : "visitors"};
}

} // namespace banditlab
