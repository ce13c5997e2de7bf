#include "core/project/project.h"

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/report/study_summary.h"

namespace banditlab {

Project Project::of(Scenario scenario) {
    return {{{"Main", std::make_shared<const Scenario>(std::move(scenario))}}};
}

ComparisonResults::Request Project::comparisonRequest() const {
    if (comparison.contenders.empty()) throw InputError("", "the comparison needs a scenario; add one");
    ComparisonResults::Request request{.runs = comparison.runs};
    for (const Contender& contender : comparison.contenders) {
        request.scenarios.push_back(scenarioOf(contender));
        request.names.push_back(
            contenderName(contender, branches[contender.branch.value_or(comparison.base)].name));
    }
    return request;
}

bool Project::operator==(const Project& other) const {
    return std::tie(branches, active, compared, analysis, comparison, plan) ==
               std::tie(other.branches, other.active, other.compared, other.analysis, other.comparison,
                        other.plan) &&
           (data == other.data || *data == *other.data);
}

Fingerprint Fingerprint::of(const RunView& view) {
    Fingerprint print{view.now.users(), view.now.conversions, {}};
    for (const VariantReading& variant : view.readings)
        print.visitors.push_back(static_cast<UserCount>(variant.visitors()));
    return print;
}

std::optional<std::string> replayMismatch(const Fingerprint& saved, const RunView& replayed) {
    const Fingerprint now = Fingerprint::of(replayed);
    if (now == saved) return std::nullopt;
    const auto summary = [](const Fingerprint& print) {
        return fmt::format("{} from {}", counted(static_cast<double>(print.conversions), "conversion"),
                           counted(static_cast<double>(print.users), "user"));
    };
    return fmt::format(
        "This replay does not match the saved result: it gives {}, where the file has {}. "
        "The file was edited by hand, or saved by a version that draws other random numbers.",
        summary(now), summary(now) == summary(saved) ? "them split differently" : summary(saved));
}

} // namespace banditlab
