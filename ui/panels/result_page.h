#pragma once

#include <QWidget>

#include "core/analysis/dataset.h"
#include "core/view/report.h"
#include "ui/charts/chart_board.h"

namespace banditlab {

/// A page whose result can be exported.
class ResultPage : public QWidget {
public:
    /// Makes the report on what the page shows now. It holds all that it needs, so any thread may call it.
    using Reporter = std::function<Report()>;

    /// Empty while it has no result.
    virtual Reporter reporter() const = 0;
    /// Whether what it shows is half calculated, or still the answer to earlier settings.
    virtual bool isUnfinished() const { return false; }
    /// The counts behind the result, if it is one experiment.
    virtual std::optional<Dataset> counts() const { return std::nullopt; }
    virtual std::vector<Chart> shownCharts() const {
        const auto* board = findChild<ChartBoard*>();
        return board ? board->charts() : std::vector<Chart>();
    }
    /// For a lesson: hides all but the charts and the parts with these names.
    virtual void showOnly(const std::vector<std::string>& /*names*/) {}
};

/// Where the named charts stand in a page's list of them.
template <class Infos>
std::vector<std::size_t> placesOf(const std::vector<std::string>& names, const Infos& infos) {
    std::vector<std::size_t> places;
    for (const std::string& name : names)
        for (std::size_t place = 0; place < infos.size(); ++place)
            if (name == infos[place].name && std::ranges::count(places, place) == 0) places.push_back(place);
    return places;
}

inline bool isAmong(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::count(names, name) > 0;
}

} // namespace banditlab
