#include "core/learn/lesson.h"

#include "core/report/analysis_charts.h"
#include "core/report/run_charts.h"

namespace banditlab {

std::vector<Passage> passagesOf(const std::string& text) {
    std::vector<Passage> passages;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t open = text.find('{', at);
        const std::size_t close = text.find('}', open);
        passages.push_back({text.substr(at, close == std::string::npos ? close : open - at)});
        if (close == std::string::npos) break;
        passages.push_back({text.substr(open + 1, close - open - 1), true});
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
