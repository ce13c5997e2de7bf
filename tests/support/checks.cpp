#include "tests/support/checks.h"

#include <hwy/targets.h>

#include "core/base/input_error.h"

namespace banditlab {

QString describeGap(double actual, double expected, double tolerance) {
    if (std::abs(actual - expected) <= tolerance) return {};
    return QString(" is %1, not %2 within %3").arg(actual, 0, 'g', 15).arg(expected, 0, 'g', 15).arg(tolerance);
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
