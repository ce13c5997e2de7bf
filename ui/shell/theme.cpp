#include "ui/shell/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontInfo>
#include <QIcon>

#include "ui/widgets/colours.h"

namespace banditlab {

void applyTheme(QApplication& application) {
    QApplication::setOrganizationName("banditlab");
    QApplication::setApplicationName("banditlab");
    QApplication::setWindowIcon(QIcon(":/icons/banditlab.svg"));
    QApplication::setStyle("Fusion");

    QFont font = QApplication::font();
    font.setPointSizeF(std::max(font.pointSizeF(), 9.5));
    font.setFamilies({QFontInfo(font).family(), "Noto Color Emoji"});
    QApplication::setFont(font);

    QApplication::setPalette(lightPalette());

    QFile sheet(":/style.qss");
    if (sheet.open(QIODevice::ReadOnly)) application.setStyleSheet(QString::fromUtf8(sheet.readAll()));
}

} // namespace banditlab
