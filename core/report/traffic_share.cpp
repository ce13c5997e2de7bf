#include "core/report/traffic_share.h"

#include <algorithm>

namespace banditlab {

double visitorsAt(const RunView& view, const Sample& sample, VariantId variant) {
    if (const VariantReading* reading = sample.reading.find(variant)) return reading->visitors();
    return sample.users() <= view.members[variant].joins ? 0 : view.readings[variant].visitors();
}

UserCount measurableWindow(const RunView& view, UserCount wanted) {
    const UserCount spacing = view.trace.spacing();
    return (wanted + spacing - 1) / spacing * spacing;
}

double recentShare(const RunView& view, UserCount users, UserCount window, VariantId variant) {
    const Sample& last = view.trace[users / view.trace.spacing()];
    const Sample& first = view.trace[std::max<UserCount>(0, last.users() - window) / view.trace.spacing()];
    return (visitorsAt(view, last, variant) - visitorsAt(view, first, variant)) /
           static_cast<double>(std::max<UserCount>(1, last.users() - first.users()));
}

} // namespace banditlab
