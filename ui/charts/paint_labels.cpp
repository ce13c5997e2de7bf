#include <algorithm>
#include <cmath>
#include <optional>

#include <QPainter>

#include "core/view/value_text.h"
#include "ui/charts/plot.h"
#include "ui/theme/colours.h"
#include "ui/theme/fonts.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr double gap = 7;
constexpr double symbolRoom = 13;

struct Label {
    const Series* series;
    Point point;
    double y; ///< in pixels
};

struct Placed {
    const Series* series;
    QPointF start; ///< on the baseline
    QString name;
    QString value;
};

bool labelledAtEnd(const Series& series) {
    return series.labelled && series.style != Series::Style::Curve && !series.isRow();
}

double mostLabelWidth(const Plot& plot, const Series& series, const QFontMetricsF& metrics) {
    constexpr double shareAtPeak = 0.45; // of the chart's width
    if (series.style == Series::Style::Curve) return plot.whole.width() * shareAtPeak;
    const double shareAtEnd = plot.onPaper() ? 0.22 : 0.3;
    const double leastWidth = 5.8 * metrics.height();
    return std::max(plot.whole.width() * shareAtEnd, leastWidth);
}

QString shortName(const Plot& plot, const Series& series, const QStringList& names,
                  const QFontMetricsF& metrics) {
    if (plot.medium == Medium::PaperWithKey) return {};
    return shortened(qt(series.name), names, metrics, mostLabelWidth(plot, series, metrics));
}

// "Copy 2 9%" would be hard to read.
QString beforeValue(const QString& name) {
    if (name.isEmpty()) return name;
    const bool endsInFigure = name.back().isDigit() || name.back() == '%';
    return name + (endsInFigure ? ": " : " ");
}

// Neighbours push each other apart equally, and the ends of the room push back. This is isotonic regression,
// by pooling adjacent violators.
void spread(std::vector<Label>& labels, double top, double bottom, double height) {
    std::ranges::stable_sort(labels, {}, &Label::y);
    struct Cluster {
        std::size_t size;
        double sum; // of the places that its first label would like
        double first() const { return sum / static_cast<double>(size); }
    };
    std::vector<Cluster> clusters;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        clusters.push_back({1, labels[i].y - static_cast<double>(i) * height});
        while (clusters.size() > 1 && clusters.back().first() < clusters[clusters.size() - 2].first()) {
            const Cluster merged = clusters.back();
            clusters.pop_back();
            clusters.back() = {clusters.back().size + merged.size, clusters.back().sum + merged.sum};
        }
    }
    const double lowest = std::max(top, bottom - (static_cast<double>(labels.size()) - 1) * height);
    for (std::size_t i = 0; const Cluster& cluster : clusters)
        for (std::size_t n = 0; n < cluster.size; ++n, ++i)
            labels[i].y = std::clamp(cluster.first(), top, lowest) + static_cast<double>(i) * height;
}

std::vector<Placed> placeAtEnds(const Plot& plot, const QStringList& names, const QFontMetricsF& metrics) {
    double end = plot.chart.x.range.low;
    for (const Series& series : plot.chart.series)
        if (labelledAtEnd(series) && !series.points.empty()) end = std::max(end, series.points.back().x);
    end = std::min(end, plot.chart.x.range.high);

    std::vector<Label> labels;
    for (const Series& series : plot.chart.series) {
        if (!labelledAtEnd(series)) continue;
        const auto point = pointAt(series, end);
        if (!point) continue;
        const double level = series.style == Series::Style::Area ? (point->y + point->base) / 2 : point->y;
        labels.push_back({&series, *point, plot.y(level)});
    }

    // Where they cannot all fit, the smallest values go; the read-out and the table still have them.
    const double height = metrics.ascent() + 1;
    const double bottom = plot.area.bottom() - 2;
    std::ranges::stable_sort(labels, std::greater{}, [](const Label& label) { return label.point.value; });
    const std::size_t mostLabels =
        static_cast<std::size_t>(std::max(0.0, bottom - plot.area.top() - 4) / height) + 1;
    labels.resize(std::min(labels.size(), mostLabels));
    spread(labels, plot.area.top() + 4, bottom, height);
    std::vector<Placed> placed;
    for (const auto& [series, point, y] : labels)
        placed.push_back({series,
                          {plot.x(end) + gap, y + metrics.capHeight() / 2},
                          shortName(plot, *series, names, metrics),
                          qt(valueText(point.value, plot.chart.valueUnit, true))});
    return placed;
}

/// The first free place for a label: over the peak, to its left, to its right, and then the same a row higher.
std::optional<QRectF> freeBoxOver(const Plot& plot, QPointF peak, QSizeF size,
                                  const std::vector<QRectF>& taken) {
    constexpr int mostRows = 4;
    constexpr double furthestAside = 30;
    const double aside = std::min(size.width(), furthestAside) + 1;
    for (int row = 1; row <= mostRows; ++row) {
        for (const double sideways : {0.0, -aside, aside}) {
            const double left =
                std::min(peak.x() - size.width() / 2 + sideways, plot.area.right() - size.width());
            const QRectF box(QPointF(std::max(left, plot.area.left()), peak.y() - 4 - row * size.height()),
                             size);
            const bool blocked =
                box.top() < plot.whole.top() ||
                std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); });
            if (!blocked) return box;
            // On paper, a label that is not right over its peak is better in a key.
            if (plot.onPaper()) return std::nullopt;
        }
    }
    return std::nullopt;
}

// The tallest curve chooses first.
std::vector<Placed> placeAtPeaks(const Plot& plot, const QStringList& names, const QFontMetricsF& metrics) {
    if (plot.medium == Medium::PaperWithKey) return {};
    std::vector<Label> labels;
    for (const Series& series : plot.chart.series) {
        if (!series.labelled || series.style != Series::Style::Curve) continue;
        // The slight pull to the middle settles a flat curve.
        const auto height = [&](const Point& point) {
            return plot.shows(point.x) ? point.y * (1 - 1e-6 * std::abs(point.x - 0.5)) : 0;
        };
        const Point peak = std::ranges::max(series.points, {}, height);
        if (height(peak) > 0) labels.push_back({&series, peak, std::max(plot.y(peak.y), plot.area.top())});
    }
    std::ranges::stable_sort(labels, {}, &Label::y);

    constexpr std::size_t mostLabels = 6; // more would bury the curves
    labels.resize(std::min(labels.size(), mostLabels));

    std::vector<Placed> placed;
    std::vector<QRectF> taken;
    for (const auto& [series, peak, y] : labels) {
        const QString name = shortName(plot, *series, names, metrics);
        const QSizeF size(metrics.horizontalAdvance(name) + 6 + (plot.onPaper() ? symbolRoom : 0),
                          metrics.ascent() + 1);
        if (const auto box = freeBoxOver(plot, {plot.x(peak.x), y}, size, taken)) {
            taken.push_back(*box);
            placed.push_back({series, box->bottomLeft() + QPointF(3, -1), name});
        }
    }
    return placed;
}

std::vector<Placed> placeLabels(const Plot& plot) {
    const QFontMetricsF metrics(boldFont(plot.font));
    const QStringList names = plot.names();
    std::vector<Placed> placed = placeAtEnds(plot, names, metrics);
    std::ranges::move(placeAtPeaks(plot, names, metrics), std::back_inserter(placed));
    return placed;
}

/// Whether the label is written across a curve other than its own.
bool crossesACurve(const Plot& plot, const Placed& label) {
    const QFontMetricsF metrics(boldFont(plot.font));
    const double width = metrics.horizontalAdvance(label.name) + symbolRoom;
    constexpr int steps = 16;
    for (const Series& curve : plot.chart.series) {
        if (curve.style != Series::Style::Curve || &curve == label.series) continue;
        for (int step = 0; step <= steps; ++step) {
            const auto point = pointAt(curve, plot.valueAt(label.start.x() + width * step / steps));
            if (point && plot.y(point->y) < label.start.y()) return true;
        }
    }
    return false;
}

} // namespace

double labelMargin(const Plot& plot) {
    const QFontMetricsF metrics(boldFont(plot.font));
    if (std::ranges::any_of(plot.chart.series, &Series::isRow))
        return gap + metrics.horizontalAdvance("+00.00%");
    if (!plot.chart.overTime) return metrics.horizontalAdvance("100%");
    // Room for the widest value there could be, so that the axes stand still.
    const bool share = plot.chart.valueUnit == Unit::Share || plot.chart.valueUnit == Unit::Chance;
    const double value = metrics.horizontalAdvance(share ? " >99%" : " 0.000%");
    const QStringList names = plot.names();
    double widest = metrics.averageCharWidth();
    for (const Series& series : plot.chart.series)
        if (labelledAtEnd(series))
            widest = std::max(widest, metrics.horizontalAdvance(
                                          beforeValue(shortName(plot, series, names, metrics)).trimmed()));
    constexpr double screenStep = 12; // so that a name of nearly the same width leaves the axes where they are
    const double name = plot.onPaper() ? symbolRoom + widest : std::ceil(widest / screenStep) * screenStep;
    return gap + value + name;
}

void paintLabels(QPainter& painter, const Plot& plot) {
    painter.setFont(boldFont(plot.font));
    const double middle = QFontMetricsF(painter.font()).capHeight() / 2;
    for (const auto& [series, start, name, value] : placeLabels(plot)) {
        const bool symbol = plot.onPaper() && series->colour;
        if (symbol) paintSymbol(painter, plot, *series->colour, start + QPointF(5, -middle));
        painter.setPen(variantInk(series->colour, plot.palette));
        painter.drawText(start + QPointF(symbol ? symbolRoom : 0, 0),
                         (value.isEmpty() ? name : beforeValue(name)) + value);
    }
}

bool labelsFit(const Plot& plot) {
    const std::vector<Placed> placed = placeLabels(plot);
    return std::ranges::all_of(plot.chart.series, [&](const Series& series) {
        if (!series.labelled || series.isRow() || series.points.empty()) return true;
        const auto label = std::ranges::find(placed, &series, &Placed::series);
        return label != placed.end() && label->name == qt(series.name) && !crossesACurve(plot, *label);
    });
}

} // namespace banditlab
