#include "core/sim/run_view.h"

namespace banditlab {

RunView RunView::of(const Agent& agent, Sample now, Trace trace) {
    RunView view{.experiment = agent.spec(),
                 .members = agent.members(),
                 .now = std::move(now),
                 .trace = std::move(trace),
                 .alerts = agent.monitor().alerts(),
                 .stop = agent.stop(0)};
    for (VariantId variant = 0; variant < view.members.size(); ++variant)
        view.readings.push_back(agent.beliefs().readVariant(variant, 0));
    return view;
}

} // namespace banditlab
