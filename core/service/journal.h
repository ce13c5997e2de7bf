#pragma once

#include <chrono>
#include <variant>

#include "core/bandit/experiment_spec.h"

// All that has happened in a test, as lines of text with no user's ID in them. It is a stored format:
// docs/server.md lists the lines, and old ones must always be read.
namespace banditlab::journal {

using Time = std::chrono::sys_time<std::chrono::milliseconds>;

/// The next user. Users are numbered from 0, in the journal's order.
struct Arrival {
    VariantId variant = 0;
    std::string_view segment;
    std::optional<bool> converted; ///< if the outcome came with them
};

struct Report {
    UserCount user = 0;
    bool converted = false;
};

/// For some users, by variant id: how many the odds in force would send to each, and how many went.
struct Split {
    std::vector<double> expected;
    std::vector<double> actual;

    void add(const Split& more);
};

/// From here on, a deadline waits for pending outcomes and a sound split. Version 0.2 did not, and a variant
/// that it shipped must stay shipped when its journal is read again.
struct DeadlineWaits {};

/// The stores write the Time and Report lines themselves, as part of their atomic update.
using Entry = std::variant<Time, Arrival, Report, Split, ExperimentChange, DeadlineWaits>;

std::string line(const Entry& entry);
/// An Arrival's segment points into the line. Throws InputError.
Entry parse(std::string_view line);

} // namespace banditlab::journal
