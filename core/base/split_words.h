#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace banditlab {

/// The words and numbers of a name, in lower case and with no accents: "Conversões_A1" has conversoes, a and 1.
std::vector<std::string> wordsOf(std::string_view name);

} // namespace banditlab
