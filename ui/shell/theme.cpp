#include "ui/shell/theme.h"

#include <QApplication>
#include <QFile>
#include <QFont>
#include <QIcon>
#include <QPalette>

namespace banditlab {

void applyTheme(QApplication& application) {
    QApplication::setOrganizationName("banditlab");
    QApplication::setApplicationName("banditlab");
    QApplication::setWindowIcon(QIcon(":/icons/banditlab.svg"));
    QApplication::setStyle("Fusion");

    QFont font = QApplication::font();
    font.setPointSizeF(std::max(font.pointSizeF(), 9.5));
    QApplication::setFont(font);

    QPalette palette(QColor(0xffffff), QColor(0xf3f5f9));
    for (const auto role :
         {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, 0x1c2333);
        palette.setColor(QPalette::Disabled, role, 0xa3abb9);
    }
    palette.setColor(QPalette::Base, 0xffffff);
    palette.setColor(QPalette::PlaceholderText, 0x5b6678); // all secondary text
    palette.setColor(QPalette::Midlight, 0xebeef3);        // grid lines
    palette.setColor(QPalette::Mid, 0xdde2ea);             // the borders of cards
    palette.setColor(QPalette::Dark, 0xc3cad6);            // the borders of controls
    palette.setColor(QPalette::Highlight, 0x2456c7);
    palette.setColor(QPalette::HighlightedText, 0xffffff);
    QApplication::setPalette(palette);

    QFile sheet(":/style.qss");
    if (sheet.open(QIODevice::ReadOnly)) application.setStyleSheet(QString::fromUtf8(sheet.readAll()));
}

} // namespace banditlab
