#include "ui/theme/colours.h"

#include <array>

namespace banditlab {
namespace {

struct Shades {
    QRgb base, window, text, disabled, secondary, grid, cardBorder, controlBorder, accent, link, selection,
        error;
};

QPalette paletteOf(const Shades& shades) {
    QPalette palette{QColor(shades.base), QColor(shades.window)};
    for (const auto role :
         {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, shades.text);
        palette.setColor(QPalette::Disabled, role, shades.disabled);
    }
    palette.setColor(QPalette::Base, shades.base);
    palette.setColor(QPalette::ToolTipBase, shades.base);
    palette.setColor(QPalette::AlternateBase, shades.selection);
    palette.setColor(QPalette::PlaceholderText, shades.secondary);
    palette.setColor(QPalette::Midlight, shades.grid);
    palette.setColor(QPalette::Mid, shades.cardBorder);
    palette.setColor(QPalette::Dark, shades.controlBorder);
    palette.setColor(QPalette::Highlight, shades.accent);
    palette.setColor(QPalette::Link, shades.link);
    palette.setColor(QPalette::BrightText, shades.error);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    return palette;
}

} // namespace

QPalette lightPalette() {
    return paletteOf({0xffffff, 0xf3f5f9, 0x1c2333, 0xa3abb9, 0x5b6678, 0xebeef3, 0xdde2ea, 0xc3cad6, 0x2456c7,
                      0x2456c7, 0xe3ecfc, 0xb3261e});
}

QPalette darkPalette() {
    return paletteOf({0x1d222c, 0x14171e, 0xe6e9ef, 0x667083, 0xa3adbf, 0x2b323f, 0x343c4b, 0x4b5568, 0x3b6be0,
                      0x8fb2ff, 0x27385c, 0xff958c});
}

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Base).lightness() < 128;
}

QColor variantColour(std::optional<std::size_t> place, const QPalette& ground) {
    // Okabe and Ito's palette, then colours from Paul Tol's muted one.
    constexpr std::array<QRgb, 12> colours{0x0072b2, 0xe69f00, 0xcc79a7, 0x009e73, 0xd55e00, 0x56b4e9,
                                           0x332288, 0x999933, 0x882255, 0x44aa99, 0xaa4499, 0x117733};
    if (!place) return ground.color(QPalette::PlaceholderText);
    // Later rounds of the palette are darker, then lighter.
    QColor colour =
        QColor(colours[*place % colours.size()]).darker(std::array{100, 185, 72}[*place / colours.size() % 3]);
    while (isDark(ground) && qGray(colour.rgb()) < 108) colour = colour.lighter(110);
    return colour;
}

QColor variantInk(std::optional<std::size_t> place, const QPalette& ground) {
    const QColor colour = variantColour(place, ground);
    if (isDark(ground)) return qGray(colour.rgb()) < 135 ? colour.lighter(122) : colour;
    return qGray(colour.rgb()) > 130 ? colour.darker(122) : colour;
}

} // namespace banditlab
