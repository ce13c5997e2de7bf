#include "app/server/prometheus_metrics.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace banditlab {

std::string PrometheusMetrics::text(bool storeIsUp,
                                    const std::vector<std::shared_ptr<const TestState>>& tests) const {
    std::string text;
    const auto family = [&](std::string_view name, const char* help) {
        text += fmt::format("# HELP banditlab_{0} {1}\n# TYPE banditlab_{0} {2}\n", name, help,
                            name.ends_with("_total") ? "counter" : "gauge");
    };
    const auto byTest = [&](const char* name, const char* help, auto figure) {
        family(name, help);
        for (const auto& test : tests)
            text += fmt::format("banditlab_{}{{test=\"{}\"}} {}\n", name, test->spec.name, figure(test->run));
    };
    const auto byVariant = [&](const char* name, const char* help, auto figure) {
        family(name, help);
        // A name has no control characters, so JSON escapes it just as a label must be.
        for (const auto& test : tests)
            for (const VariantReading& variant : test->run.readings)
                text += fmt::format("banditlab_{}{{test=\"{}\",variant={}}} {}\n", name, test->spec.name,
                                    Json(test->run.nameOf(variant.id)).dump(), figure(*test, variant));
    };

    family("store_up", "Whether the store can be used.");
    text += fmt::format("banditlab_store_up {:d}\n", storeIsUp);
    family("responses_total", "This server's responses, by status.");
    for (std::size_t status = 0; status < responses_.size(); ++status)
        if (responses_[status] > 0)
            text += fmt::format("banditlab_responses_total{{status=\"{}\"}} {}\n", status,
                                responses_[status].load());
    byTest("stopped", "Whether the stop rule has fired.", [](const RunView& run) { return run.stop ? 1 : 0; });
    byTest("alerts", "Alerts that hold now.", [](const RunView& run) {
        return std::ranges::count_if(run.alerts, [](const Alert& alert) { return !alert.until; });
    });
    byVariant("users_total", "Users given the variant, on all servers.",
              [](const TestState&, const VariantReading& variant) { return variant.visitors(); });
    byVariant("conversions_total", "Conversions that count.",
              [](const TestState&, const VariantReading& variant) { return variant.seen.conversions; });
    byVariant("pending", "Users whose outcome does not count yet.",
              [](const TestState&, const VariantReading& variant) { return variant.pending; });
    byVariant("allocation", "The next user's odds.",
              [](const TestState& test, const VariantReading& variant) { return test.allocation[variant.id]; });
    return text;
}

} // namespace banditlab
