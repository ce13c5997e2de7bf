#include "ui/export/report_file.h"

#include <cmath>

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QLocale>
#include <QPainter>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextCursor>

#include "ui/export/chart_file.h"
#include "ui/export/report_markup.h"
#include "ui/theme/colours.h"
#include "ui/theme/fonts.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr double pageMargin = 54;

/// Takes over the document's images, and draws figures in their place, as vectors. An image's name is its
/// number.
class FigureDrawer : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    QString add(const Figure& figure) {
        figures_.push_back(figure);
        return QString("<p><img src=%1></p>").arg(figures_.size() - 1);
    }

    QSizeF intrinsicSize(QTextDocument* /*document*/, int /*position*/, const QTextFormat& format) override {
        return figureOf(format).size;
    }

    void drawObject(QPainter* painter, const QRectF& place, QTextDocument* /*document*/, int /*position*/,
                    const QTextFormat& format) override {
        painter->save();
        painter->translate(place.topLeft());
        paintFigure(*painter, figureOf(format));
        painter->restore();
    }

private:
    const Figure& figureOf(const QTextFormat& format) const {
        return figures_.at(format.toImageFormat().name().toUInt());
    }

    std::vector<Figure> figures_;
};

void fitHeadings(QTextDocument& document) {
    const double height = document.pageSize().height();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        const int level = block.blockFormat().headingLevel();
        if (level == 0) continue;
        // Qt gives headings sizes of its own, whatever the style sheet says.
        QTextCursor cursor(block);
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        QTextCharFormat type;
        type.setFont(boldFont(document.defaultFont(), level == 1 ? 1.6 : 1.15));
        cursor.setCharFormat(type);
        // One near the foot of a page would be parted from what it heads.
        constexpr double leastRoomBelow = 150;
        const double topOnPage = std::fmod(document.documentLayout()->blockBoundingRect(block).top(), height);
        if (topOnPage < height - leastRoomBelow) continue;
        QTextBlockFormat format = block.blockFormat();
        format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
        cursor.setBlockFormat(format);
    }
}

} // namespace

QByteArray reportHtml(const Report& report, const QString& source) {
    const QString style =
        QString(
            R"(body { font-family: system-ui, sans-serif; font-size: 15px; line-height: 1.45; background: white;
       max-width: %1px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h1 { line-height: 1.25; }
th { overflow-wrap: normal; }
th, td, .note { font-size: 13px; }
figure { margin: 1.2em 0; break-inside: avoid; }
svg { width: 100%; height: auto; }
)")
            .arg(reportWidth + 100);
    return reportMarkup(report, source, style,
                        [](const Figure& figure) -> QString {
                            return "<figure>" + QString::fromUtf8(svgOf(figure)) + "</figure>\n";
                        })
        .toUtf8();
}

QByteArray reportPdf(const Report& report, const QString& source) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    preparePdf(writer, qt(report.subject));
    const bool letter = QLocale().measurementSystem() == QLocale::ImperialUSSystem;
    writer.setPageLayout({QPageSize(letter ? QPageSize::Letter : QPageSize::A4), QPageLayout::Portrait, {}});
    const QRectF body((writer.width() - reportWidth) / 2.0, pageMargin, reportWidth,
                      writer.height() - 2.3 * pageMargin);

    FigureDrawer drawer;
    QTextDocument document;
    document.documentLayout()->setPaintDevice(&writer);
    document.documentLayout()->registerHandler(QTextFormat::ImageObject, &drawer);
    document.setDefaultFont(paperFont(13, writer));
    document.setUseDesignMetrics(true);
    document.setDocumentMargin(0);
    document.setIndentWidth(18);
    document.setHtml(
        reportMarkup(report, source, {}, [&](const Figure& figure) { return drawer.add(figure); }));
    document.setPageSize(body.size());
    fitHeadings(document);
    // Laid out only in part, it loses text after tables.
    document.markContentsDirty(0, document.characterCount());

    QPainter painter(&writer);
    for (int page = 0; page < document.pageCount(); ++page) {
        if (page > 0) writer.newPage();
        painter.save();
        painter.translate(body.topLeft() - QPointF(0, page * body.height()));
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette = lightPalette();
        context.clip = QRectF(QPointF(-2, page * body.height()), body.size() + QSizeF(4, -0.1));
        painter.setClipRect(context.clip);
        document.documentLayout()->draw(&painter, context);
        painter.restore();
        painter.setFont(paperFont(10, writer));
        painter.setPen(lightPalette().color(QPalette::PlaceholderText));
        painter.drawText(QRectF(body.bottomLeft(), QSizeF(body.width(), pageMargin)), Qt::AlignCenter,
                         QString("%1 of %2").arg(page + 1).arg(document.pageCount()));
    }
    painter.end();
    return file.data();
}

} // namespace banditlab

#include "report_file.moc"
