#include "ui/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontInfo>
#include <QIcon>
#include <QSettings>

#include "ui/theme/colours.h"

namespace banditlab {
namespace {

void show(Theme theme) {
    static const bool systemIsDark = isDark(QApplication::palette()); // read before ours replaces it
    const bool dark = theme == Theme::System ? systemIsDark : theme == Theme::Dark;
    QApplication::setPalette(dark ? darkPalette() : lightPalette());
    // A style sheet reads the palette only when it is set.
    QFile sheet(":/style.qss");
    if (sheet.open(QIODevice::ReadOnly))
        qApp->setStyleSheet(QString::fromUtf8(sheet.readAll())
                                .replace("@secondary", QPalette().color(QPalette::PlaceholderText).name()));
}

} // namespace

void applyTheme() {
    QApplication::setOrganizationName("banditlab");
    QApplication::setApplicationName("banditlab");
    QApplication::setWindowIcon(QIcon(":/icons/banditlab.svg"));
    QApplication::setDesktopFileName("app.banditlab.Banditlab");
    QApplication::setStyle("Fusion");

    QFont font = QApplication::font();
    font.setPointSizeF(std::max(font.pointSizeF(), 9.5));
    font.setFamilies({QFontInfo(font).family(), "Noto Color Emoji"});
    QApplication::setFont(font);
    show(chosenTheme());
}

Theme chosenTheme() {
    return static_cast<Theme>(std::clamp(QSettings().value("theme").toInt(), 0, 2));
}

void chooseTheme(Theme theme) {
    QSettings().setValue("theme", static_cast<int>(theme));
    show(theme);
}

} // namespace banditlab
