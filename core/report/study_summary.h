#pragma once

#include "core/report/descriptions.h"
#include "core/study/comparison.h"
#include "core/study/study.h"
#include "core/view/sentences.h"
#include "core/view/table.h"

namespace banditlab {

/// The settings that it has of its own, after its branch's name where that is needed.
std::string contenderName(const Contender& contender, const std::string& branch);

/// Says what the table's figures are.
std::string studyCaption(const Study& study);
/// A column for each scenario, with its name, and a row for each figure.
Table studyTable(const Study& study, const std::vector<std::string>& names);

/// These need the compared figures.
Headline comparisonHeadline(const Study& study, const std::vector<std::string>& names);
/// A row for each scenario. `audits` has how often each names a winner among identical variants, where known.
Table comparisonTable(const Study& study, const std::vector<std::string>& names,
                      const std::vector<std::optional<RunningMean>>& audits);

/// "34.8 ± 0.2": the mean and its 95% interval, which is not the spread between runs.
std::string meanText(const RunningMean& figure);
/// The same for a share: "51% ± 2".
std::string shareText(const RunningMean& figure);

} // namespace banditlab
