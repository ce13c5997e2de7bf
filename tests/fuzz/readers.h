#pragma once

#include <QByteArray>
#include <QString>

namespace banditlab {

/// Gives the bytes to the reader of that name, and uses what it accepts. A refusal is fine; anything else that
/// is thrown is a fault.
void feed(const QString& reader, const QByteArray& bytes);

} // namespace banditlab
