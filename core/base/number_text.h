#pragma once

#include <string>
#include <string_view>

// Numbers as people read them, the same in the window, in charts and on the command line.
namespace banditlab {

/// "12,294", or "12.37" with two decimals.
std::string grouped(double value, int decimals = 0);

/// "12,294", "12.37" or "0.0004": up to `digits` significant digits, but never a rounded whole part.
std::string plain(double value, int digits = 6);

/// "4k", "1.5M" or "10B", for axes.
std::string compact(double value);

/// "1 user" or "5,000 users".
std::string counted(double value, std::string_view noun);

/// A share from 0 to 1 as "14.3%". Only an exact 0 or 1 reads 0% or 100%: others read "<0.1%" or ">99.9%".
std::string percent(double share, int decimals = 1);

/// As `percent`, for a probability that is never certain, even where a double rounds it to 0 or 1.
std::string chance(double probability, int decimals = 1);

/// A relative change as "+1.6%".
std::string signedPercent(double change, int decimals = 1);

/// A positive difference of rates in percentage points: "1.20 pt", or "<0.01 pt".
std::string points(double difference, int decimals = 2);

/// The decimals that a percentage needs to tell apart rates that differ by `gap`; at least 1.
int percentDecimals(double gap);

/// The decimals that a number needs for a change of this size to show.
int decimalsToShow(double size);

} // namespace banditlab
