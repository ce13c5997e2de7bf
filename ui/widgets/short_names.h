#pragma once

#include <QFontMetricsF>
#include <QStringList>

namespace banditlab {

/// Cuts a name to a width, and keeps the part that tells it from the others.
QString shortened(const QString& name, const QStringList& others, const QFontMetricsF& metrics, double width);

/// Breaks it into at most so many lines, and shortens it if that is not enough.
QStringList wrapped(const QString& name, const QStringList& others, const QFont& font, double width,
                    int mostLines);

/// The space at which a column's title goes on to a second line: the last in about its first two thirds, or -1.
qsizetype titleBreak(const QString& title);

} // namespace banditlab
