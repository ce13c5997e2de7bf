#include "core/report/traffic_share.h"

#include <algorithm>

namespace banditlab {

VariantReading readingAt(const RunView& view, const Sample& sample, VariantId variant) {
    if (const VariantReading* reading = sample.reading.find(variant)) return *reading;
    return sample.users() <= view.members[variant].joins ? VariantReading() : view.readings[variant];
}

UserCount measurableWindow(const RunView& view, UserCount wanted) {
    const UserCount spacing = view.trace.spacing();
    return (wanted + spacing - 1) / spacing * spacing;
}

double recentShare(const RunView& view, UserCount users, UserCount window, VariantId variant) {
    const Sample& last = view.trace[users / view.trace.spacing()];
    const Sample& first = view.trace[std::max<UserCount>(0, last.users() - window) / view.trace.spacing()];
    return (readingAt(view, last, variant).visitors() - readingAt(view, first, variant).visitors()) /
           static_cast<double>(std::max<UserCount>(1, last.users() - first.users()));
}

} // namespace banditlab
