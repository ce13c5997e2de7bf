#include "core/import/numbered_names.h"

#include "core/import/labels.h"
#include "core/tables/cell_values.h"

namespace banditlab {

void NumberedNames::add(std::string_view text) {
    const std::string name = withoutMark(cleanName(text));
    if (!numbers_.contains(name)) {
        numbers_[spellings_.emplace_back(name)] = static_cast<Dataset::Index>(names_.size());
        names_.push_back(name);
    }
    const Dataset::Index number = numbers_.at(name);
    if (name != text) numbers_[spellings_.emplace_back(text)] = number;
}

} // namespace banditlab
