#pragma once

#include <QImage>

#include "core/tables/data_table.h"
#include "ui/export/figure.h"

class QPdfWriter;

// A chart, or the data behind it, as the bytes of a file.
namespace banditlab {

enum class ChartFormat { Png, Svg, Pdf, Csv, Xlsx };
inline constexpr auto chartSuffixes = std::to_array<std::string_view>({"png", "svg", "pdf", "csv", "xlsx"});

struct ChartExport {
    static constexpr double leastDpi = 24;
    static constexpr double mostDpi = 2'400;

    QSizeF inches{40.0 / 3, 7.5}; ///< a slide
    double dpi = 144;             ///< of a PNG
    Background background = Background::Light;

    QSize pixels() const { return (inches * dpi).toSize(); }
    Figure figureOf(const Chart& chart) const { return {chart, inches * pixelsPerInch, background}; }
    /// Throws InputError.
    void validate() const;
};

/// Throws InputError for a size that makes no sense.
QByteArray chartFile(const Chart& chart, ChartFormat format, const ChartExport& options);
/// As XLSX if that is the format, else as CSV.
QByteArray tableFile(const DataTable& table, ChartFormat format);

QImage imageOf(const Figure& figure, QSize pixels);
/// One `svg` element, with no XML declaration, so that it can stand inside a page too.
QByteArray svgOf(const Figure& figure);
/// Names the document, and makes its unit 1/96 inch.
void preparePdf(QPdfWriter& writer, const QString& title);

} // namespace banditlab
