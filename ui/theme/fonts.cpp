#include "ui/theme/fonts.h"

namespace banditlab {

QFont scaledFont(QFont font, double scale) {
    if (font.pixelSize() > 0)
        font.setPixelSize(qRound(font.pixelSize() * scale));
    else
        font.setPointSizeF(font.pointSizeF() * scale);
    return font;
}

QFont boldFont(QFont font, double scale) {
    font.setBold(true);
    return scaledFont(font, scale);
}

} // namespace banditlab
