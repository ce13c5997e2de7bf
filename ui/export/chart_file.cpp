#include "ui/export/chart_file.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "core/base/limits.h"
#include "core/base/require.h"
#include "core/tables/table_file.h"
#include "core/view/chart_data.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

QByteArray pngOf(const Figure& figure, const ChartExport& options) {
    constexpr double metresPerInch = 0.0254;
    QImage image = imageOf(figure, options.pixels());
    image.setDotsPerMeterX(qRound(options.dpi / metresPerInch));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    QBuffer file;
    // For PNG, "quality" only trades size for time; flat colours pack well at the quick end.
    constexpr int quality = 60;
    if (!image.save(&file, "png", quality))
        throw std::runtime_error("there is not enough memory for the picture");
    return file.data();
}

QByteArray pdfOf(const Figure& figure) {
    constexpr double pointsPerPixel = 72.0 / pixelsPerInch;
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    preparePdf(writer, qt(figure.chart.title));
    writer.setPageLayout({QPageSize(figure.size * pointsPerPixel, QPageSize::Point, {}, QPageSize::ExactMatch),
                          QPageLayout::Portrait,
                          {}});
    QPainter painter(&writer);
    // A page is a whole number of points, and the figure fills it.
    const QSizeF page = QSizeF(writer.pageLayout().fullRectPoints().size()) / pointsPerPixel;
    paintFigure(painter, {figure.chart, page, figure.background});
    painter.end();
    return file.data();
}

} // namespace

void ChartExport::validate() const {
    requireRange("the DPI", dpi, leastDpi, mostDpi);
    for (const double side : {inches.width(), inches.height()})
        requireRange("a side of the picture, in pixels", std::round(side * dpi), 64, limits::pictureSide);
    requireRange("the width over the height", inches.width() / inches.height(), 0.1, 10);
}

QImage imageOf(const Figure& figure, QSize pixels) {
    QImage image(pixels, figure.background == Background::Transparent ? QImage::Format_ARGB32_Premultiplied
                                                                      : QImage::Format_RGB32);
    if (image.isNull()) throw std::runtime_error("there is not enough memory for the picture");
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.scale(pixels.width() / figure.size.width(), pixels.height() / figure.size.height());
    paintFigure(painter, figure);
    return image;
}

QByteArray svgOf(const Figure& figure) {
    QBuffer file;
    QSvgGenerator generator;
    generator.setOutputDevice(&file);
    generator.setResolution(pixelsPerInch);
    generator.setSize(figure.size.toSize());
    generator.setViewBox(QRectF({}, figure.size));
    generator.setTitle("title");
    generator.setDescription("description");
    QPainter painter(&generator);
    paintFigure(painter, figure);
    painter.end();

    QString svg = QString::fromUtf8(file.data());
    svg.remove(0, svg.indexOf("<svg"));
    // Some versions of Qt escape these two and some do not, so they are put in here.
    svg.replace("<desc>description", "<desc>" + qt(chartSummary(figure.chart)).toHtmlEscaped());
    svg.replace("<title>title", "<title>" + qt(figure.chart.title).toHtmlEscaped());
    static const QRegularExpression emptyGroup("<g [^>]*>\\s*</g>\\s*");
    static const QRegularExpression family(R"re(font-family="([^"]*)")re");
    return wellFormed(svg.remove(emptyGroup).replace(family, R"(font-family="'\1', Verdana, sans-serif")"))
        .toUtf8();
}

void preparePdf(QPdfWriter& writer, const QString& title) {
    writer.setTitle(title);
    writer.setCreator("Banditlab " + QCoreApplication::applicationVersion());
    writer.setResolution(pixelsPerInch);
}

QByteArray tableFile(const DataTable& table, ChartFormat format) {
    return format == ChartFormat::Xlsx ? xlsxFile(table) : csvFile(table);
}

QByteArray chartFile(const Chart& chart, ChartFormat format, const ChartExport& options) {
    if (format == ChartFormat::Csv || format == ChartFormat::Xlsx) return tableFile(chartData(chart), format);
    options.validate();
    const Figure figure = options.figureOf(chart);
    if (format == ChartFormat::Png) return pngOf(figure, options);
    return format == ChartFormat::Pdf ? pdfOf(figure)
                                      : "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + svgOf(figure);
}

} // namespace banditlab
