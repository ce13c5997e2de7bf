#pragma once

#include <string>

#include <QString>

// Text on its way to Qt, which must never read a user's words as markup.
namespace banditlab {

inline QString qt(const std::string& text) {
    return QString::fromStdString(text);
}

/// An error's cause with a capital and a full stop.
QString sentence(QString text);
/// For a tooltip, which Qt would otherwise read as HTML.
QString literalTip(const QString& text);
/// Without the characters that XML forbids even when they are escaped.
QString wellFormed(QString text);
/// For a button or a menu, where & would mark a shortcut.
QString literalCaption(QString text);

} // namespace banditlab
