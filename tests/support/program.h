#pragma once

#include <QStringList>

namespace banditlab {

struct Finished {
    int status = 0;
    QString out;
    QString err;
};

/// Runs the built program with no display.
Finished runProgram(const QStringList& arguments, const QByteArray& input = {});

} // namespace banditlab
