#pragma once

#include <QString>

#include "core/view/report.h"

// A report as the bytes of a file. `source` names the file that the figures came from.
namespace banditlab {

/// One file, with no scripts, that loads nothing.
QByteArray reportHtml(const Report& report, const QString& source);
QByteArray reportPdf(const Report& report, const QString& source);

} // namespace banditlab
