#include "ui/theme/theme.h"

#include <algorithm>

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

    constexpr double leastPointSize = 9.5;
    QFont font = QApplication::font();
    font.setPointSizeF(std::max(font.pointSizeF(), leastPointSize));
    font.setFamilies({QFontInfo(font).family(), "Noto Color Emoji"});
    QApplication::setFont(font);
    show(chosenTheme());
}

Theme chosenTheme() {
    const int stored = QSettings().value("theme").toInt();
    return static_cast<Theme>(std::clamp(stored, 0, static_cast<int>(Theme::Dark)));
}

void chooseTheme(Theme theme) {
    QSettings().setValue("theme", static_cast<int>(theme));
    show(theme);
}

} // namespace banditlab
