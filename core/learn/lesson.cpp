#include "core/learn/lesson.h"

#include "core/report/analysis_charts.h"
#include "core/report/run_charts.h"

namespace banditlab {

std::optional<VariantId> Stage::findVariant(const std::string& name) const {
    const std::vector<Member> members = membersOf(project.scenario());
    for (VariantId id = 0; id < members.size(); ++id)
        if (members[id].spec.name == name) return id;
    return std::nullopt;
}

std::vector<Passage> passagesOf(const std::string& text) {
    std::vector<Passage> passages;
    std::size_t at = 0;
    while (at < text.size()) {
        const std::size_t open = text.find('{', at);
        const std::size_t close = text.find('}', open);
        if (close == std::string::npos) {
            passages.push_back({.text = text.substr(at)});
            break;
        }
        passages.push_back({.text = text.substr(at, open - at)});
        passages.push_back({.text = text.substr(open + 1, close - open - 1), .isFigure = true});
        at = close + 1;
    }
    return passages;
}

std::vector<std::string_view> partsOf(Page page) {
    if (page == Page::Compare) return {"table", "scenarios"};
    if (page == Page::Analyse) return {"table", "counts"};
    return {"table", "timeline", "alerts", "variants", "policy", "memory",
            "prior", "feedback", "drift",  "stop",     "length"};
}

std::vector<std::string_view> chartsOf(Page page) {
    const auto namesOf = [](const auto& infos) {
        std::vector<std::string_view> names;
        for (const auto& info : infos) names.emplace_back(info.name);
        return names;
    };
    if (page == Page::Simulate) return namesOf(runCharts);
    return page == Page::Compare ? namesOf(studyCharts) : namesOf(analysisCharts);
}

} // namespace banditlab
