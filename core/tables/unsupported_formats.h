#pragma once

#include <string>
#include <string_view>

// Formats that people bring, and that are not read. Naming one is kinder than failing to read it as text.
namespace banditlab {

inline constexpr int bytesThatTellAFormat = 256;

/// Throws InputError, with what to do instead, if a file's first bytes show such a format.
void refuseUnsupportedFormats(std::string_view start, const std::string& title);

} // namespace banditlab
