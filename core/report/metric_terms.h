#pragma once

#include <string>

#include "core/posterior/metric.h"
#include "core/view/value_text.h"

namespace banditlab {

/// How tables, charts and sentences speak of a metric, and print its values.
struct MetricTerms {
    Unit unit;
    std::string noun;     ///< for a variant's value: "rate" or "mean"
    std::string quantity; ///< in full: "conversion rate" or "mean revenue"
    std::string sumTitle; ///< "Conversions" or "Total"
    std::string sumHelp;
    std::string lossHelp;
    std::string evidence; ///< what a leader needs a few of: "conversions"

    /// For the glossary, which speaks of rates. It is never for the user's own words.
    std::string reworded(const std::string& aboutRates) const;
};

MetricTerms termsOf(const Metric& metric);

} // namespace banditlab
