#pragma once

#include <functional>
#include <optional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include <QFloat16> // QCOMPARE on JSON compiles only if this type is complete
#include <QTest>

#define CHECK_NEAR(actual, expected, tolerance)                                  \
    do {                                                                         \
        const QString gap = banditlab::describeGap(actual, expected, tolerance); \
        QVERIFY2(gap.isEmpty(), qPrintable(#actual + gap));                      \
    } while (false)

#define CHECK_CONTAINS(text, part)                                                            \
    do {                                                                                      \
        const QString absence = banditlab::describeAbsence(banditlab::asQString(text), part); \
        QVERIFY2(absence.isEmpty(), qPrintable(absence));                                     \
    } while (false)

namespace banditlab {

struct Beta;
struct Counts;
struct Stop;
struct Totals;

/// Empty if the two are within the tolerance.
QString describeGap(double actual, double expected, double tolerance);
/// Empty if the text contains the part. An empty part is a fault, since every text contains it.
QString describeAbsence(const QString& text, const QString& part);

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

// How a failed comparison prints these. They are specialisations because QCOMPARE_LT and its like do not find
// overloads in other namespaces. The parameter has the name that Qt gives it.
namespace QTest {

template <>
char* toString(const std::string& t);
template <>
char* toString(const nlohmann::json& t);
template <>
char* toString(const nlohmann::ordered_json& t);
template <>
char* toString(const banditlab::Beta& t);
template <>
char* toString(const banditlab::Counts& t);
template <>
char* toString(const banditlab::Totals& t);
template <>
char* toString(const std::optional<std::size_t>& t);
template <>
char* toString(const std::optional<banditlab::Stop>& t);

} // namespace QTest
