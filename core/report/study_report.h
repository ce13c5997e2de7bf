#pragma once

#include "core/report/table.h"
#include "core/sim/study.h"

namespace banditlab {

/// Says what the table's figures are.
std::string studyCaption(const Study& study);
/// A column for each scenario, with its name, and a row for each figure.
Table studyTable(const Study& study, const std::vector<std::string>& names);

} // namespace banditlab
