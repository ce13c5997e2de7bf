#pragma once

#include <functional>

#include "core/report/run_charts.h"
#include "core/sim/calendar.h"

namespace banditlab {

/// Turns one run's trace into series over time: which samples, which variants, which colours.
class RunPlotter {
public:
    /// A figure for one variant at one sample, if it has one then.
    using Measure = std::function<std::optional<double>(const RunView&, const Sample&, VariantId)>;

    /// The variants that are not shown. They can be drawn as one if the measure adds up to 1.
    enum class Rest { Drawn, LeftOut };

    /// With `beside`, this run is the rival of that one: it is dashed, and takes its colours by name.
    RunPlotter(const RunView& view, const ChartOptions& options, const RunView* beside, std::size_t mostPoints);

    const RunView& view() const { return view_; }
    /// Those that matter most, by id.
    const std::vector<VariantId>& shown() const { return shown_; }
    std::string nameOf(const std::string& plain) const;
    std::size_t colourOf(VariantId variant) const;
    Series::Style lineStyle() const { return beside_ ? Series::Style::Dashed : Series::Style::Line; }

    Series line(VariantId variant, const Measure& measure) const;
    /// A line for each variant shown.
    std::vector<Series> lines(const Measure& measure, Rest rest) const;
    Series total(const std::string& name, const std::function<double(const Sample&)>& measure) const;

    /// Points by users, as a band that reaches no further than the run has.
    Series band(const std::vector<Point>& points, std::optional<std::size_t> colour) const;

    /// An empty chart with the time axis and the events marked.
    Chart frame() const;

private:
    double xOf(UserCount users) const;
    /// What has happened so far, and may be shown.
    std::vector<Chart::Mark> eventMarks(Interval range) const;
    void pickVariants();
    void pickSamples(std::size_t mostPoints);

    const RunView& view_;
    const ChartOptions& options_;
    const RunView* beside_;
    std::optional<Calendar> calendar_; ///< if the axis is in days, which only a simulation has
    std::vector<VariantId> shown_;
    std::vector<VariantId> others_;
    std::vector<std::pair<double, const Sample*>> samples_; ///< with their x
};

} // namespace banditlab
