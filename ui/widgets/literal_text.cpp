#include "ui/widgets/literal_text.h"

namespace banditlab {

QString sentence(QString text) {
    if (!text.isEmpty()) text[0] = text[0].toUpper();
    return text.endsWith('.') || text.endsWith('?') ? text : text + '.';
}

QString literalTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString wellFormed(QString text) {
    for (QChar& c : text)
        if ((c.unicode() < ' ' && c != '\n' && c != '\t') || c.unicode() >= 0xfffe)
            c = QChar::ReplacementCharacter;
    return text;
}

QString literalCaption(QString text) {
    return text.replace('&', "&&");
}

} // namespace banditlab
