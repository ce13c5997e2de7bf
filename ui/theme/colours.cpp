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
    return paletteOf({.base = 0xffffff,
                      .window = 0xf3f5f9,
                      .text = 0x1c2333,
                      .disabled = 0xa3abb9,
                      .secondary = 0x5b6678,
                      .grid = 0xebeef3,
                      .cardBorder = 0xdde2ea,
                      .controlBorder = 0xc3cad6,
                      .accent = 0x2456c7,
                      .link = 0x2456c7,
                      .selection = 0xe3ecfc,
                      .error = 0xb3261e});
}

QPalette darkPalette() {
    return paletteOf({.base = 0x1d222c,
                      .window = 0x14171e,
                      .text = 0xe6e9ef,
                      .disabled = 0x667083,
                      .secondary = 0xa3adbf,
                      .grid = 0x2b323f,
                      .cardBorder = 0x343c4b,
                      .controlBorder = 0x4b5568,
                      .accent = 0x3b6be0,
                      .link = 0x8fb2ff,
                      .selection = 0x27385c,
                      .error = 0xff958c});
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
    constexpr std::array darkerByRound{100, 185, 72}; // in percent
    const std::size_t round = *place / colours.size() % darkerByRound.size();
    QColor colour = QColor(colours[*place % colours.size()]).darker(darkerByRound[round]);

    constexpr int leastGreyOnDark = 108; // of 255
    while (isDark(ground) && qGray(colour.rgb()) < leastGreyOnDark) colour = colour.lighter(110);
    return colour;
}

QColor variantInk(std::optional<std::size_t> place, const QPalette& ground) {
    constexpr int leastGreyOnDark = 135; // of 255
    constexpr int mostGreyOnLight = 130;
    constexpr int strongerPercent = 122;
    const QColor colour = variantColour(place, ground);
    const int grey = qGray(colour.rgb());
    if (isDark(ground)) return grey < leastGreyOnDark ? colour.lighter(strongerPercent) : colour;
    return grey > mostGreyOnLight ? colour.darker(strongerPercent) : colour;
}

} // namespace banditlab
