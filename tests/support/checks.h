#pragma once

#include <functional>
#include <string>

#include <QTest>

#define CHECK_NEAR(actual, expected, tolerance)                                  \
    do {                                                                         \
        const QString gap = banditlab::describeGap(actual, expected, tolerance); \
        QVERIFY2(gap.isEmpty(), qPrintable(#actual + gap));                      \
    } while (false)

#define CHECK_CONTAINS(text, part)                         \
    do {                                                   \
        const QString whole = banditlab::asQString(text);  \
        QVERIFY2(whole.contains(part), qPrintable(whole)); \
    } while (false)

namespace banditlab {

/// Empty if the two are within the tolerance.
QString describeGap(double actual, double expected, double tolerance);

inline QString asQString(const std::string& text) {
    return QString::fromStdString(text);
}
inline QString asQString(const QString& text) {
    return text;
}

/// The message of the InputError that the action throws, or "nothing was refused".
std::string refusalOf(const std::function<void()>& action);

/// Runs the check once for each vector instruction set that this processor has.
void onEveryInstructionSet(const std::function<void()>& check);

} // namespace banditlab
