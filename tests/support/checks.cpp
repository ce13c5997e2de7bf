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
char* toString(const std::string& value) {
    return qstrdup(value.c_str());
}

template <>
char* toString(const nlohmann::json& value) {
    return toString(value.dump());
}

template <>
char* toString(const nlohmann::ordered_json& value) {
    return toString(value.dump());
}

template <>
char* toString(const banditlab::Beta& value) {
    return toString(fmt::format("Beta({}, {})", value.alpha, value.beta));
}

template <>
char* toString(const banditlab::Counts& value) {
    return toString(fmt::format("{} conversions of {} visitors", value.conversions, value.visitors));
}

template <>
char* toString(const banditlab::Totals& value) {
    return toString(fmt::format("{} users, {} nonzero, sum {}, sum of squares {}", value.users, value.nonzero,
                                value.sum, value.sumSquares));
}

template <>
char* toString(const std::optional<std::size_t>& value) {
    return value ? toString(*value) : qstrdup("nothing");
}

template <>
char* toString(const std::optional<banditlab::Stop>& value) {
    if (!value) return qstrdup("no stop");
    return toString(fmt::format("a stop by {} after {} users, led by variant {}", keyOf(value->reason),
                                value->users, value->leader));
}

} // namespace QTest
