#pragma once

#include <string>

// Days as text. A day is given as its Julian day number.
namespace banditlab {

inline constexpr double julianDayOf1970 = 2'440'588;

/// "1 Mar 2026".
std::string dayLabel(double day);

/// "2026-03-01" if the label is that of a date with a year; else the label itself.
std::string portableLabel(const std::string& label, double day);

} // namespace banditlab
