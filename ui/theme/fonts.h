#pragma once

#include <QFont>

namespace banditlab {

QFont scaledFont(QFont font, double scale);
QFont boldFont(QFont font, double scale = 1);

} // namespace banditlab
