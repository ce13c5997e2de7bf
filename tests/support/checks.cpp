#include "tests/support/checks.h"

#include <fmt/format.h>
#include <hwy/targets.h>
#include <nlohmann/json.hpp>

#include "core/bandit/stop_rule.h"
#include "core/base/input_error.h"
#include "core/posterior/beta.h"

namespace banditlab {

QString describeGap(double actual, double expected, double tolerance) {
    if (std::abs(actual - expected) <= tolerance) return {};
    return QString(" is %1, not %2 within %3").arg(actual, 0, 'g', 15).arg(expected, 0, 'g', 15).arg(tolerance);
}

QString describeAbsence(const QString& text, const QString& part) {
    if (part.isEmpty()) return "there is nothing to look for";
    return text.contains(part) ? QString() : QString("\"%1\" is not in: %2").arg(part, text);
}

std::string refusalOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& fault) {
        return fault.what();
    }
    return "nothing was refused";
}

void onEveryInstructionSet(const std::function<void()>& check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace banditlab

namespace QTest {

template <>
char* toString(const std::string& t) {
    return qstrdup(t.c_str());
}

template <>
char* toString(const nlohmann::json& t) {
    return toString(t.dump());
}

template <>
char* toString(const nlohmann::ordered_json& t) {
    return toString(t.dump());
}

template <>
char* toString(const banditlab::Beta& t) {
    return toString(fmt::format("Beta({}, {})", t.alpha, t.beta));
}

template <>
char* toString(const banditlab::Counts& t) {
    return toString(fmt::format("{} conversions of {} visitors", t.conversions, t.visitors));
}

template <>
char* toString(const banditlab::Totals& t) {
    return toString(fmt::format("{} users, {} nonzero, sum {}, sum of squares {}", t.users, t.nonzero, t.sum,
                                t.sumSquares));
}

template <>
char* toString(const std::optional<std::size_t>& t) {
    return t ? toString(*t) : qstrdup("nothing");
}

template <>
char* toString(const std::optional<banditlab::Stop>& t) {
    if (!t) return qstrdup("no stop");
    return toString(
        fmt::format("a stop by {} after {} users, led by variant {}", keyOf(t->reason), t->users, t->leader));
}

} // namespace QTest
